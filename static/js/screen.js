// What a new screen needs: focus, an announcement, its saved ticks, and a display that stays on.
(() => {
  "use strict";

  const screen = document.getElementById("screen");
  const announcement = () => screen.querySelector("[data-announce]")?.textContent ?? "";
  let announced = announcement();
  let wakeLock = null;

  function announce() {
    const text = announcement();
    if (text && text !== announced) document.getElementById("announcer").textContent = text;
    announced = text;
  }

  function focusHeading() {
    const heading = screen.querySelector("h1");
    if (!heading) return;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }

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

  document.addEventListener("htmx:afterSwap", (event) => {
    if (event.target !== screen) return;
    focusHeading();
    announce();
    restoreTicks();
    stayAwake();
  });
  document.addEventListener("change", saveTicks);
  document.addEventListener("visibilitychange", stayAwake);
  document.addEventListener("pointerdown", closeMenus);
  document.addEventListener("keydown", closeMenus);
  // Safari's Back button restores a page as it was left, old score and all.
  window.addEventListener("pageshow", (event) => {
    if (event.persisted && screen.querySelector("[name=seen]")) location.reload();
  });
  restoreTicks();
  stayAwake();
})();
