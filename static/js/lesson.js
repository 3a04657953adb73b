// A lesson in the browser: its polls, a table's ticks, and the projector's slides.
(() => {
  "use strict";

  const root = document.documentElement;
  const news = () => document.querySelector("[data-news]")?.dataset.news ?? "";
  const wake = () => document.querySelectorAll("[data-poll]").forEach((part) => htmx.trigger(part, "wake"));
  const isPoll = (event) => event.detail.requestConfig.elt.matches("[data-poll]");
  let pressedUntil = 0;
  let announced = news();

  root.classList.add("scripted");

  // A private link answers with the page itself. Its key should not stay in the address bar.
  const address = document.querySelector("[data-address]")?.dataset.address;
  if (address && address !== location.pathname) history.replaceState(null, "", address);

  // Polls are silent while the page is hidden, run at once when it is back, and read out their news.
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (document.hidden && isPoll(event)) event.preventDefault();
  });
  // Replacing a button under a finger would swallow the tap. The next poll brings the same news.
  for (const kind of ["pointerdown", "pointerup", "pointercancel"]) {
    document.addEventListener(kind, () => (pressedUntil = Date.now() + (kind === "pointerdown" ? 5000 : 300)));
  }
  document.addEventListener("htmx:beforeSwap", (event) => {
    if (isPoll(event) && Date.now() < pressedUntil) event.detail.shouldSwap = false;
  });
  document.addEventListener("htmx:afterRequest", (event) => {
    const { status } = event.detail.xhr;
    if (isPoll(event)) root.classList.toggle("offline", noContact(event.detail.xhr));
    else if (status === 409) wake(); // a refused tap: the bar says why
  });
  document.addEventListener("htmx:afterSettle", () => {
    if (news() === announced) return;
    announced = news();
    // A pause takes the focus, and is heard that way.
    document.getElementById("announcer").textContent = document.querySelector(".veil.pause") ? "" : announced;
  });
  document.addEventListener("visibilitychange", wake);

  // The server keeps a table's ticks as "move/type,type", for the tablet that may take over the match.
  function keepTicks(bar) {
    const { saveTicks, ticks } = bar.dataset;
    const moveOf = (group) => group.dataset.keepTicks.split("/")[1];
    const group = document.querySelector("[data-keep-ticks]");
    const [move, types = ""] = ticks.split("/");
    if (group && moveOf(group) === move && !group.querySelector(":checked")) {
      for (const box of group.querySelectorAll("input")) box.checked = types.split(",").includes(box.value);
    }
    document.addEventListener("change", ({ target }) => {
      const changed = target.closest("[data-keep-ticks]");
      if (!changed) return;
      const ticked = [...changed.querySelectorAll(":checked")].map((box) => box.value);
      outbox.send("ticks", saveTicks, { ticks: `${moveOf(changed)}/${ticked}` });
    });
  }

  function runSlides(stepper) {
    const slides = [...document.querySelectorAll(".slide")];
    const steps = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }; // a clicker sends one of these pairs
    let current = 0;

    // A long scenario with its translations and strategies must still fit, since a clicker cannot scroll.
    function fit() {
      for (let scale = 1; scale > 0.55; scale -= 0.05) {
        slides[current].style.setProperty("--fit", scale);
        if (root.scrollHeight <= root.clientHeight) break;
      }
    }

    function show(index) {
      current = Math.max(0, Math.min(index, slides.length - 1));
      const slide = slides[current];
      for (const other of slides) other.hidden = other !== slide;
      stepper.querySelector("[data-place]").textContent = `${current + 1} / ${slides.length}`;
      history.replaceState(null, "", `#${slide.id}`);
      window.scrollTo(0, 0);
      fit();
      const form = document.getElementById(slide.dataset.send);
      if (form) outbox.send(form.id, form.action, new FormData(form));
    }

    function step(by) {
      const onwards = by > 0 && slides[current].querySelector("[data-leads-on]");
      if (onwards) return onwards.click();
      show(current + by);
      if (stepper.contains(document.activeElement)) {
        document.getElementById("announcer").textContent = slides[current].querySelector("h1").textContent;
      } else Object.assign(slides[current].querySelector("h1"), { tabIndex: -1 }).focus();
    }

    function followAddress() {
      const target = document.getElementById(location.hash.slice(1));
      show(slides.indexOf(target?.matches(".slide") ? target : target?.nextElementSibling));
    }

    slides.forEach((slide, index) => (slide.id ||= `slide-${index + 1}`));
    stepper.hidden = false;
    stepper.addEventListener("click", ({ target }) => target.closest("[data-step]") && step(+target.closest("[data-step]").dataset.step));
    document.addEventListener("keydown", (event) => {
      if (!steps[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      step(steps[event.key]);
    });
    for (const change of ["toggle", "translated", "resize", "load"]) window.addEventListener(change, fit, true);
    window.addEventListener("hashchange", followAddress);
    followAddress();
  }

  document.querySelectorAll("[data-ticks]").forEach(keepTicks);
  document.querySelectorAll("[data-stepper]").forEach(runSlides);
})();
