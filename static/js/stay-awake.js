// Keeps the display on while a page has data-stay-awake. Needs HTTPS, and Safari 16.4.
(() => {
  "use strict";

  if (!navigator.wakeLock) return;
  let lock = null;

  async function update() {
    const wanted = document.querySelector("#screen [data-stay-awake]") !== null;
    const held = lock !== null && !lock.released;
    try {
      if (held && !wanted) await lock.release();
      if (wanted && !held) lock = await navigator.wakeLock.request("screen");
    } catch {} // refused, as on a low battery
  }

  document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "screen" && update());
  document.addEventListener("visibilitychange", update); // the browser drops the lock when the page is hidden
  update();
})();
