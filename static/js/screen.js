// What a new screen needs: its saved ticks, menus that close, secrets that hide, and a display that stays on.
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

  // Done here and not by the server, so that it works with no contact.
  function hideSecrets() {
    for (const part of screen.querySelectorAll("[data-secret], [data-cover]")) part.hidden = part.matches("[data-secret]");
  }

  // An iPad's home-screen app has no way back from a download, so the file goes to the share
  // sheet, or to a window of its own over plain HTTP, which has no share sheet.
  async function saveFile(event) {
    const link = navigator.standalone && event.target.closest("a[download]");
    if (!link) return;
    event.preventDefault();
    if (!navigator.share) return window.open(link.href);
    try {
      // iOS refuses to share long after a tap. The next tap then finds the file fetched.
      if (!link.file) {
        const reply = await fetch(link.href);
        const name = reply.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
        if (!name) return location.assign(link.href); // a page that says why there is no file
        link.file = new File([await reply.blob()], name, { type: reply.headers.get("Content-Type") });
      }
      await navigator.share({ files: [link.file] });
      link.file = null;
    } catch {}
  }

  // htmx would send an event for each old element, and lay the new screen out beside the old one.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.shouldSwap && detail.target === screen && screen.querySelector(".table")) screen.replaceChildren();
  });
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
  document.addEventListener("click", saveFile);
  document.addEventListener("click", ({ target }) => target.closest("[data-hide-secrets]") && hideSecrets());
  document.addEventListener("visibilitychange", () => document.hidden && hideSecrets());
  document.addEventListener("veiled", hideSecrets);
  window.addEventListener("pagehide", hideSecrets);
  // Safari's Back button restores a page as it was left: an old score, or no word of a running game.
  window.addEventListener("pageshow", ({ persisted }) => {
    if (persisted && screen.querySelector("[name=seen], .table, body:not([data-posted]) .setup")) location.reload();
  });
  followSystemText();
  restoreTicks();
  stayAwake();
})();
