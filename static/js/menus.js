// An open menu closes on Escape, and when a tap or the focus lands outside it.
(() => {
  "use strict";

  const openMenus = () => document.querySelectorAll(".menu[open]");

  function closeOthers({ target }) {
    for (const menu of openMenus()) menu.open = menu.contains(target);
  }

  for (const kind of ["touchstart", "mousedown", "focusin"]) document.addEventListener(kind, closeOthers, { passive: true });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    for (const menu of openMenus()) {
      menu.querySelector("summary").focus();
      menu.open = false;
    }
  });
})();
