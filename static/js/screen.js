// What a new screen needs: its saved ticks, menus that close, and a display that stays on.
(() => {
  "use strict";

  const screen = document.getElementById("screen");
  let wakeLock = null;

  // Storage may be switched off; the ticks are then all that a reload loses.
  function withTicks(use) {
    const group = screen.querySelector("[data-keep-ticks]");
    try {
      if (group) use(group.dataset.keepTicks, [...group.querySelectorAll("input")]);
    } catch {}
  }

  function saveTicks() {
    withTicks((key, boxes) => {
      const values = boxes.filter((box) => box.checked).map((box) => box.value);
      localStorage.setItem("ticks", JSON.stringify({ key, values }));
    });
  }

  function restoreTicks() {
    withTicks((key, boxes) => {
      const saved = JSON.parse(localStorage.getItem("ticks"));
      if (saved?.key === key) boxes.forEach((box) => (box.checked = saved.values.includes(box.value)));
    });
  }

  // The browser drops the lock whenever the page is hidden, and has none over plain HTTP.
  async function stayAwake() {
    try {
      if (!screen.querySelector("[data-stay-awake]")) await wakeLock?.release();
      else if (!wakeLock || wakeLock.released) wakeLock = await navigator.wakeLock?.request("screen");
    } catch {}
  }

  function closeMenus(event) {
    for (const menu of screen.querySelectorAll(".menu[open]")) {
      if (event.key === "Escape") menu.querySelector("summary").focus();
      else if (event.key || menu.contains(event.target)) continue;
      menu.open = false;
    }
  }

  // iOS tells a page the system's text size only through a font of its own, which is 17 px at first.
  function followSystemText() {
    if (!CSS.supports("font", "-apple-system-body")) return;
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.font = "-apple-system-body";
    const scale = parseFloat(getComputedStyle(probe).fontSize) / 17;
    probe.remove();
    if (scale > 1) document.documentElement.style.setProperty("--system-text", Math.min(scale, 2));
  }

  document.addEventListener("htmx:afterSwap", (event) => {
    if (event.target !== screen) return;
    restoreTicks();
    stayAwake();
  });
  document.addEventListener("change", saveTicks);
  document.addEventListener("visibilitychange", stayAwake);
  document.addEventListener("pointerdown", closeMenus);
  document.addEventListener("keydown", closeMenus);
  document.addEventListener("focusin", closeMenus);
  document.addEventListener("click", ({ target }) => target.closest(".go-back") && history.back());
  // Safari's Back button restores a page as it was left, old score and all.
  window.addEventListener("pageshow", (event) => {
    if (event.persisted && screen.querySelector("[name=seen]")) location.reload();
  });
  followSystemText();
  restoreTicks();
  stayAwake();
})();
