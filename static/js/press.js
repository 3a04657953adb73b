// How a button answers a finger. None of it is drawn between the lift and the next screen, as
// :active or a delayed transition would be, since that holds the screen up.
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
    if (button.matches(".table button")) event.preventDefault(); // the click comes, but no pretended mouse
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
