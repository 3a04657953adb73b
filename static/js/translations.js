// Shows a scenario's translation at once, since the page already holds them all.
(() => {
  "use strict";

  let chosen = null; // on this page; "" is no translation
  let unsent = null; // the address that would make the device remember it
  let sending = Promise.resolve();
  const each = (selector, change) => document.querySelectorAll(selector).forEach(change);

  function show() {
    each("[data-translation]", (text) => (text.hidden = text.dataset.translation !== chosen));
    each("[data-note-for]", (note) => (note.hidden = note.dataset.noteFor !== chosen));
    each("[data-translate]", (link) => link.setAttribute("aria-current", link.dataset.translate === chosen));
    each(".translatable", (part) => part.classList.toggle("translated", !!part.querySelector("[data-translation]:not([hidden])")));
    document.dispatchEvent(new Event("translated"));
  }

  // One at a time, so that the last choice is the one kept. Without a network it waits for the next screen.
  function remember() {
    sending = sending.then(async () => {
      const address = unsent;
      if (!address) return;
      await fetch(address, { redirect: "manual", keepalive: true });
      if (unsent === address) unsent = null;
    }).catch(() => {});
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-translate]");
    if (!link) return;
    event.preventDefault();
    chosen = link.getAttribute("aria-current") === "true" ? "" : link.dataset.translate;
    unsent = `${link.pathname}?code=${chosen}`;
    const { top } = link.getBoundingClientRect();
    show();
    window.scrollBy(0, link.getBoundingClientRect().top - top); // the texts above it have grown
    remember();
  }, true);
  // The copy of the help page may be older than the choice of language.
  document.addEventListener("copy-shown", () => {
    const current = document.querySelector('#screen [data-translate][aria-current="true"]');
    if (chosen === null && current) chosen = current.dataset.translate;
    if (chosen !== null) show();
  });
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (chosen === null || target.id !== "screen") return;
    show();
    remember();
  });
})();
