// The editor's comforts: a question before unsaved text is left, buttons that follow a
// selection, and times in the device's own zone. Every page works without them.
(() => {
  "use strict";

  function guardUnsavedText(form) {
    form.addEventListener("input", () => (form.dataset.unsaved = "yes"));
    form.addEventListener("submit", () => (form.dataset.unsaved = ""));
    window.addEventListener("beforeunload", (event) => {
      if (!form.dataset.unsaved) return;
      event.preventDefault();
      event.returnValue = true;
    });

    // Shows the notice about a restored draft, which forms.js fills in with untrusted input events.
    const restored = form.querySelector("[data-restored]");
    if (restored) {
      form.addEventListener("input", ({ isTrusted }) => isTrusted || (restored.hidden = false));
      restored.querySelector("a").addEventListener("click", () => (form.dataset.unsaved = ""));
    }

    // The preview follows the typing, so its button is for browsers without scripts.
    form.querySelectorAll("button[value=preview]").forEach((button) => button.remove());
  }

  function followSelection(list) {
    const update = () => list.querySelector(".selection").classList.toggle("in-use", list.querySelector("[name=chosen]:checked") !== null);
    list.addEventListener("change", update);
    window.addEventListener("pageshow", update); // ticks from before this script ran
  }

  document.querySelectorAll("[data-unsaved]").forEach(guardUnsavedText);
  document.querySelectorAll("[data-selection]").forEach(followSelection);

  const style = { dateStyle: "medium", timeStyle: "short" };
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  }
})();
