// The projector: one slide at a time, in step with the facilitator's phone, and by its own keys without a network.
// A position is "slide/beat/way", as app/classroom/slides/position.py has it.
(() => {
  "use strict";

  const STEPS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, Enter: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
  const BLANK_KEYS = ["b", "B", ".", "w", "W", ","];
  const READ_MS = 3000; // an answer that is left sooner was only paged past
  const NOTICE_MS = 8000;
  const root = document.documentElement;
  const cameBack = performance.navigation.type === performance.navigation.TYPE_BACK_FORWARD;
  const stepper = document.querySelector("[data-stepper]");
  const counter = stepper.querySelector("[data-slide-number]");
  const slidesBefore = Number(counter.dataset.before);
  const { reportsTo } = document.querySelector(".slides").dataset;
  const lessonIsAt = () => (document.querySelector("[data-position]") || { dataset: {} }).dataset;
  let slides = [...document.querySelectorAll(".slide")];
  let [current, beat, way] = [0, 0, ""];
  let turns = Number((history.state || lessonIsAt()).turns); // the lesson's, as far as this page has followed them
  let reading, noticing;

  const send = (form) => outbox.send(`${form.action} ${form.id}`, form.action, new FormData(form), { outlivesTab: true });
  const position = () => (beat ? `${slides[current].id}/${beat}/${way}` : slides[current].id);
  const report = (to = position()) => reportsTo && outbox.send(reportsTo, reportsTo, { to });
  const remember = () => history.replaceState({ turns, before: slides.slice(0, current).map(({ id }) => id) }, "", `#${position()}`);
  const waysOn = (slide) => [...slide.querySelectorAll("input.way")];
  const beatsOn = (slide) => Number(slide.dataset.beats || 1);

  // A long scenario with its translations and strategies must still fit, since a clicker cannot scroll.
  function fit() {
    for (let scale = 1; scale > 0.55; scale -= 0.05) {
      slides[current].style.setProperty("--fit", scale);
      if (root.scrollHeight <= root.clientHeight) break;
    }
  }

  // A beat is one press within a slide. The first picks its strategy, if any, and the last opens what is folded.
  function show(index, toBeat = 0, toWay = "") {
    current = Math.max(0, Math.min(index, slides.length - 1));
    const slide = slides[current];
    [beat, way] = [Math.min(Number(toBeat) || 0, beatsOn(slide) - 1), toWay || slide.dataset.way || ""];
    for (const other of slides) other.hidden = other !== slide;
    for (const radio of waysOn(slide)) radio.checked = beat > 0 && radio.value === way;
    for (const fold of slide.querySelectorAll("details")) fold.open = beat > 0 && beat === beatsOn(slide) - 1;
    counter.textContent = `${slidesBefore + current + 1} / ${slidesBefore + slides.length}`;
    root.classList.remove("blank");
    remember();
    window.scrollTo(0, 0);
    fit();
    clearTimeout(reading);
    const form = document.getElementById(slide.dataset.send);
    if (form) reading = setTimeout(send, READ_MS, form);
  }

  function go(...to) {
    show(...to);
    report();
    if (beat) return;
    const heading = slides[current].querySelector("h1");
    if (stepper.contains(document.activeElement)) document.getElementById("announcer").textContent = heading.textContent;
    else Object.assign(heading, { tabIndex: -1 }).focus();
  }

  // Play may have been ended since the last poll, so this also asks for news.
  function sayWhyNot(slide) {
    slide.classList.add("pressed");
    clearTimeout(noticing);
    noticing = setTimeout(() => slide.classList.remove("pressed"), NOTICE_MS);
    htmx.trigger(slide.querySelector("[data-poll]"), "wake");
  }

  // The debrief is another page. Without a network it cannot be fetched, so the show goes on to the closing.
  // It waits until play has been ended, and while a table is in a scenario it needs a device with a key.
  function step(by) {
    const online = !root.classList.contains("offline");
    const link = slides[current].querySelector(by > 0 ? "[data-leads-on]" : "[data-leads-back]");
    const waits = by > 0 && slides[current].querySelector(".before-debrief");
    if (online && link && (reportsTo || !link.matches("[data-needs-key]"))) link.click();
    else if (online && waits) sayWhyNot(slides[current]);
    else if (beat + by >= 0 && beat + by < beatsOn(slides[current])) go(current, beat + by, way);
    else go(current + by);
  }

  const indexOf = (id) => {
    const target = document.getElementById(id);
    return slides.indexOf(target && !target.matches(".slide") ? target.nextElementSibling : target);
  };

  function find(text = "") {
    const [id, ...rest] = text.split("/");
    return indexOf(id) >= 0 ? [indexOf(id), ...rest] : null;
  }

  function drop(revision) {
    for (const slide of slides) if (slide.dataset.revision === revision) slide.remove();
    slides = slides.filter((slide) => slide.isConnected);
  }

  function load({ page, position }) {
    history.replaceState({ turns }, "", `${page}#${position}`);
    location.reload();
  }

  // What this page has yet to report is newer than anything that the server knows.
  function followLesson() {
    const at = lessonIsAt();
    if (!(Number(at.turns) > turns) || outbox.find(reportsTo)) return;
    turns = Number(at.turns);
    const found = find(at.position);
    if (!found || (slides[found[0]].dataset.revision || "") !== at.revision) return load(at);
    for (const { dataset } of document.querySelectorAll(".rehearsal")) {
      if (!at.scenarios.split(" ").includes(dataset.revision)) drop(dataset.revision);
    }
    show(...find(at.position));
  }

  // If the slide in the address has been withdrawn, the show goes on after the last one before it.
  function start() {
    const { before } = history.state || {};
    const [asked, resumed] = [find(location.hash.slice(1)), find(lessonIsAt().position)];
    if (asked) {
      show(...asked);
      if (cameBack) report(); // the browser's Back and Forward turn the lesson's slide too
    } else if (before) {
      show(Math.max(-1, ...before.map(indexOf)) + 1);
      if (!(Number(lessonIsAt().turns) > turns)) report();
    } else if (resumed) show(...resumed);
    else if (indexOf("tables") >= 0 && lessonIsAt().position) return load(lessonIsAt()); // the debrief
    else show(0);
    followLesson();
  }

  const canScroll = (by) => (by > 0 ? root.scrollHeight - root.clientHeight - window.scrollY : window.scrollY) > 1;

  // Space and Enter belong to a control that has the focus, and Up and Down to a slide that scrolls.
  function isTheBrowsers({ key, target, altKey, ctrlKey, metaKey }) {
    if (altKey || ctrlKey || metaKey) return true;
    if (key === " " || key === "Enter") return target.matches("a, button, summary, input:not(:checked)");
    return (key === "ArrowDown" || key === "ArrowUp") && canScroll(STEPS[key]);
  }

  function actionOf({ key, repeat }) {
    const slide = slides[current];
    const radio = waysOn(slide)[Number(key) - 1];
    if (BLANK_KEYS.includes(key)) return () => root.classList.toggle("blank");
    if (STEPS[key] && root.classList.contains("blank")) return () => root.classList.remove("blank");
    // A clicker's "start" button. A reload would lose the show if the network is gone.
    if (key === "F5" && root.requestFullscreen) return () => root.requestFullscreen().catch(() => {});
    if (key === "End" && slide.id === "tables") return () => go(indexOf("after"));
    // Holding "next" leaves the scenarios, so that a clicker need not pass every answer.
    if (key === "End" || (repeat && STEPS[key] > 0)) return () => slide.dataset.revision && go(indexOf("after"));
    if (key === "Home") return () => go(0);
    if (radio) return () => go(current, 1, radio.value);
    return STEPS[key] && (() => step(STEPS[key]));
  }

  document.addEventListener("keydown", (event) => {
    const action = !isTheBrowsers(event) && actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-swap]")) return;
    event.preventDefault();
    send(event.target);
    drop(slides[current].dataset.revision);
    go(current);
  });
  document.addEventListener("click", (event) => {
    const control = event.target.closest("[data-step], [data-leads-on], [data-leads-back], .slide summary, input.way");
    root.classList.remove("blank");
    if (!control) return;
    if (control.dataset.step) step(Number(control.dataset.step));
    else if (control.matches("a")) report(control.dataset.leadsOn || control.dataset.leadsBack); // the link goes there
    else if (control.matches("input")) go(current, 1, control.value);
    else {
      event.preventDefault();
      step(control.parentElement.open ? -1 : 1);
    }
  });
  document.addEventListener("htmx:afterSettle", followLesson);
  document.addEventListener("outbox:delivered", ({ detail }) => {
    if (detail.key !== reportsTo || detail.status !== 200) return;
    turns = Number(detail.text);
    remember();
  });
  for (const change of ["toggle", "translated", "resize", "load"]) window.addEventListener(change, fit, true);
  window.addEventListener("pageshow", ({ persisted }) => persisted && report()); // Back, to a page kept in memory
  window.addEventListener("hashchange", () => go(...(find(location.hash.slice(1)) || [current])));

  // A swap that is still waiting to be sent is not projected again after a reload.
  for (const form of document.querySelectorAll("[data-swap]")) {
    if (outbox.find(`${form.action} ${form.id}`)) drop(form.elements.revision.value);
  }
  stepper.hidden = false;
  start();
})();
