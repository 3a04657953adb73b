// The projector: one slide at a time, and telling the server what the class has met or swapped.
(() => {
  "use strict";

  const STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }; // a clicker sends one of these pairs
  const READ_MS = 3000; // an answer that is left sooner was only paged past
  const root = document.documentElement;
  const stepper = document.querySelector("[data-stepper]");
  let slides = [...document.querySelectorAll(".slide")];
  let current = 0;
  let reading;

  const send = (form) => outbox.send(`${form.action} ${form.id}`, form.action, new FormData(form), { outlivesTab: true });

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
    stepper.querySelector("[data-slide-number]").textContent = `${current + 1} / ${slides.length}`;
    history.replaceState({ before: slides.slice(0, current).map(({ id }) => id) }, "", `#${slide.id}`);
    window.scrollTo(0, 0);
    fit();
    clearTimeout(reading);
    const form = document.getElementById(slide.dataset.send);
    if (form) reading = setTimeout(send, READ_MS, form);
  }

  function go(index) {
    show(index);
    const heading = slides[current].querySelector("h1");
    if (stepper.contains(document.activeElement)) document.getElementById("announcer").textContent = heading.textContent;
    else Object.assign(heading, { tabIndex: -1 }).focus();
  }

  function step(by) {
    const onwards = by > 0 && slides[current].querySelector("[data-leads-on]");
    if (onwards) onwards.click();
    else go(current + by);
  }

  const indexOf = (id) => {
    const target = document.getElementById(id);
    return slides.indexOf(target && !target.matches(".slide") ? target.nextElementSibling : target);
  };

  // If the slide in the address has been withdrawn, the show goes on after the last one before it.
  function followAddress() {
    const asked = indexOf(location.hash.slice(1));
    if (asked >= 0) return show(asked);
    if (history.state && history.state.before) return show(Math.max(-1, ...history.state.before.map(indexOf)) + 1);
    show(slides.indexOf(document.querySelector("[data-opens-here]")));
  }

  function drop(revision) {
    for (const slide of slides) if (slide.dataset.revision === revision) slide.remove();
    slides = slides.filter((slide) => slide.isConnected);
  }

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-swap]")) return;
    event.preventDefault();
    send(event.target);
    drop(slides[current].dataset.revision);
    go(current);
  });
  stepper.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-step]");
    if (button) step(Number(button.dataset.step));
  });
  // Holding "next" leaves the scenarios, so that a clicker need not pass every answer.
  document.addEventListener("keydown", (event) => {
    const toClosing = event.key === "End" || (event.repeat && STEPS[event.key] > 0);
    if (!(STEPS[event.key] || toClosing) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!toClosing) step(STEPS[event.key]);
    else if (slides[current].dataset.revision) go(indexOf("after"));
  });
  for (const change of ["toggle", "translated", "resize", "load"]) window.addEventListener(change, fit, true);
  window.addEventListener("hashchange", followAddress);

  // A swap that is still waiting to be sent is not projected again after a reload.
  for (const form of document.querySelectorAll("[data-swap]")) {
    if (outbox.find(`${form.action} ${form.id}`)) drop(form.elements.revision.value);
  }
  stepper.hidden = false;
  followAddress();
})();
