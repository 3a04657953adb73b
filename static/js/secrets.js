// Hides a player's cards (data-secret) behind their cover (data-cover) whenever the tablet may change
// hands. The browser does it, so that it also works with no contact.
(() => {
  "use strict";

  function hide() {
    for (const part of document.querySelectorAll("[data-secret], [data-cover]")) part.hidden = part.matches("[data-secret]");
  }

  document.addEventListener("click", ({ target }) => target.closest("[data-hide-secrets]") && hide());
  document.addEventListener("visibilitychange", () => document.hidden && hide());
  document.addEventListener("overlay-shown", hide);
  window.addEventListener("pagehide", hide);
})();
