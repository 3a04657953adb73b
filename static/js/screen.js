// Replacing a game's screen: quickly at a tap, and when Back has brought an old one.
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
