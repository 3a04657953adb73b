// The editor's comforts: a question before unsaved text is left, buttons that follow a
// selection, and times in the device's own zone. Every page works without them.
(() => {
  "use strict";

  const writing = document.querySelector("[data-unsaved]");
  writing?.addEventListener("input", () => (writing.dataset.unsaved = "yes"));
  writing?.addEventListener("submit", () => (writing.dataset.unsaved = ""));
  window.addEventListener("beforeunload", (event) => {
    if (!writing?.dataset.unsaved) return;
    event.preventDefault();
    event.returnValue = true;
  });

  // A restored draft arrives as input that nobody typed.
  const restored = writing?.querySelector("[data-restored]");
  if (restored) {
    writing.addEventListener("input", ({ isTrusted }) => (restored.hidden &&= isTrusted));
    restored.querySelector("a").addEventListener("click", () => (writing.dataset.unsaved = ""));
  }

  // The preview follows the typing, so its button is for browsers without scripts.
  writing?.querySelector("button[value=preview]")?.remove();

  const list = document.querySelector("[data-selection]");
  function followSelection() {
    if (!list) return;
    const ticked = list.querySelector("[name=chosen]:checked") !== null;
    list.querySelector(".selection").classList.toggle("in-use", ticked);
  }
  list?.addEventListener("change", followSelection);
  window.addEventListener("pageshow", followSelection); // ticks from before this script ran

  const style = { dateStyle: "medium", timeStyle: "short" };
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  }
})();
