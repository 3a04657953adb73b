// Swaps in a game's new screen after a tap, and reloads a stale one that Back has restored.
(() => {
  "use strict";

  const screen = document.getElementById("screen");

  // Left to itself, htmx sends an event for each old element, and lays out both screens at once.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.shouldSwap && detail.target === screen && screen.querySelector(".table")) screen.textContent = "";
  });
  // Safari's Back shows a page as it was left: with an old score, or without the game started since.
  window.addEventListener("pageshow", ({ persisted }) => {
    if (persisted && screen.querySelector("[name=seen], .table, body:not([data-posted]) .setup")) location.reload();
  });
})();
