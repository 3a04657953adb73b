// Shows a button as pressed under a finger, and fades the buttons while a reply is slow.
// CSS's :active would be redrawn when the finger lifts, and that delays the next screen.
(() => {
  "use strict";

  const SLOW_AFTER_MS = 250;

  document.addEventListener("pointerdown", (event) => {
    const button = event.pointerType === "touch" && event.target.closest(".button:not(:disabled)");
    if (!button) return;
    button.classList.add("pressed");
    const release = () => button.classList.remove("pressed");
    button.onpointercancel = release;
    button.onpointerup = () => setTimeout(release, SLOW_AFTER_MS);
    // Skips the mouse events that a browser imitates after a touch. The click still comes.
    if (button.matches(".table button")) event.preventDefault();
  });
  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    const { elt } = detail.requestConfig;
    if (elt.matches("[data-background]")) return;
    const waiting = setTimeout(() => elt.classList.add("slow"), SLOW_AFTER_MS);
    detail.xhr.addEventListener("loadend", () => {
      clearTimeout(waiting);
      elt.classList.remove("slow");
    });
  });
})();
