// A form with data-autosave="ID" is sent through the outbox at each change. The element with that
// id shows the server's reply, or says that the change is not saved yet.
(() => {
  "use strict";

  const NOT_SAVED = document.getElementById("offline").dataset.notSaved;
  const forms = () => [...document.querySelectorAll("form[data-autosave]")];
  const keyOf = (form) => `${form.getAttribute("action")} from ${location.pathname}${location.search}`;

  function showStatus(key, html, saved) {
    const form = forms().find((candidate) => keyOf(candidate) === key);
    if (!form) return;
    const status = document.getElementById(form.dataset.autosave);
    if (status.innerHTML !== html) status.innerHTML = html; // only if it differs, or a screen reader would repeat it
    status.classList.toggle("error", !saved);
  }

  document.addEventListener("change", ({ target: { form } }) => {
    if (!forms().includes(form)) return;
    const fields = new FormData(form);
    fields.delete("once"); // ticking a box again is a new change, and not a copy of the first
    outbox.send(keyOf(form), form.getAttribute("action"), fields);
  });
  document.addEventListener("outbox:delayed", () => {
    for (const key of forms().map(keyOf).filter(outbox.find)) showStatus(key, NOT_SAVED, false);
  });
  document.addEventListener("outbox:delivered", ({ detail: { key, status, text } }) => {
    if (status < 400) return showStatus(key, text, true);
    const page = Object.assign(document.createElement("template"), { innerHTML: text }).content;
    const reason = page.querySelector("[role=alert], h1");
    showStatus(key, reason ? reason.innerHTML : text, false);
  });

  // After a reload, the page shows what the server had before the waiting change.
  for (const form of forms()) {
    const waiting = outbox.find(keyOf(form));
    if (!waiting) continue;
    const sent = new URLSearchParams(waiting.body);
    for (const box of form.querySelectorAll("[type=checkbox], [type=radio]")) box.checked = sent.getAll(box.name).includes(box.value);
  }
})();
