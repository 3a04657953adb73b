// Deals the quick round's scenarios from the page itself, so that it needs no network.
(() => {
  "use strict";

  const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000;
  const REFRESH_AFTER_MS = 10 * 60 * 1000;
  const REMEMBERED = 300;
  const round = document.querySelector(".quick-round");
  const table = round.querySelector("[data-dealt]");
  const pictures = new Map(); // a browser drops a picture that nothing refers to
  let deck = [];
  let fetchedAt = 0;
  let dealt = []; // revisions, the latest last

  // `from` is the .quick-round of this page, or of a later copy of it.
  function takeDeck(from) {
    deck = [...from.querySelectorAll(".scene"), ...from.querySelector("[data-deck]").content.children].map((scene) => scene.cloneNode(true));
    fetchedAt = Number(from.dataset.keptAt) || Date.now(); // the service worker dates its copy
    for (const scene of deck) {
      for (const picture of scene.querySelectorAll("img")) {
        const src = picture.getAttribute("src");
        if (!pictures.has(src)) pictures.set(src, Object.assign(new Image(), { src }));
      }
    }
  }

  // Storage may be switched off. A scenario may then come again after a reload.
  function remember(revision) {
    dealt = [...dealt.filter((other) => other !== revision), revision].slice(-REMEMBERED);
    try {
      localStorage.setItem("quick-round", JSON.stringify(dealt));
    } catch {}
  }

  function recall() {
    try {
      dealt = JSON.parse(localStorage.getItem("quick-round")) || [];
    } catch {}
  }

  const isTooOld = () => Date.now() - fetchedAt > MAX_AGE_MS;
  const lastDealt = (scene) => dealt.indexOf(scene.dataset.revision);

  function show(content) {
    table.textContent = "";
    table.append(content.cloneNode(true));
    htmx.trigger("#screen", "htmx:afterSwap"); // the other scripts listen for this on a new screen
  }

  // One that this device has not dealt, or else the one that it dealt longest ago.
  function deal() {
    if (isTooOld()) return show(round.querySelector("[data-too-old-to-deal]").content);
    if (!deck.length) return location.reload();
    const scene = deck.reduce((best, other) => (lastDealt(other) < lastDealt(best) ? other : best));
    remember(scene.dataset.revision);
    show(scene);
  }

  // A phone keeps a tab open for weeks. The library's changes apply from the next scenario.
  async function refresh() {
    try {
      const reply = await fetch(location.href);
      const html = await reply.text();
      if (!html.includes('data-kept-at=""')) return; // a wifi login page, or the service worker's copy
      const page = new DOMParser().parseFromString(html, "text/html");
      takeDeck(page.querySelector(".quick-round"));
      for (const part of [".round-head", ".round-help"]) round.querySelector(part).replaceWith(page.querySelector(part));
      if (!table.querySelector(".scene") && deck.length) deal();
    } catch {}
  }

  const refreshIfDue = () => Date.now() - fetchedAt > REFRESH_AFTER_MS && refresh();

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-next]")) return;
    event.preventDefault();
    deal();
    refreshIfDue();
  });
  window.addEventListener("online", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refreshIfDue());

  recall();
  takeDeck(round);
  if (isTooOld() || (deck.length && lastDealt(deck[0]) >= 0)) deal();
  else if (deck.length) remember(deck[0].dataset.revision);
  if (navigator.serviceWorker) navigator.serviceWorker.register(round.dataset.worker, { scope: round.dataset.page }).catch(() => {});
})();
