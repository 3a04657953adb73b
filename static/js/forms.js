// Keeps a draft of each form[data-draft] over Back, a link or a reload, and renews a used `once` field.
(() => {
  "use strict";

  const { navigation } = performance; // deprecated, but Safari lacks its replacement before 15
  const cameByLink = navigation.type === navigation.TYPE_NAVIGATE;
  const NOT_FOR_NEXT_GROUP = "sensitive"; // a later group on this tablet must be asked anew
  const PRIVATE = "[name=left_out]"; // can say something about one child, and the screen may be projected
  const isTick = ({ type }) => type === "checkbox" || type === "radio";
  const draftForms = () => document.querySelectorAll("form[data-draft]");
  const fieldsOf = (form) =>
    [...form.querySelectorAll("input[name], textarea[name], select[name]")].filter(({ type }) => !/hidden|password|file/.test(type));
  const versionOf = (form) => [...form.querySelectorAll("[data-version]")].map(({ name, value }) => [name, value]);

  // Storage may be switched off. Forms then work as they would without drafts.
  function withStorage(use) {
    try {
      const kept = JSON.parse(sessionStorage.getItem("forms")) || { drafts: {} };
      use(kept);
      sessionStorage.setItem("forms", JSON.stringify(kept));
    } catch {}
  }

  function save(form) {
    if (!form || !form.matches("[data-draft]")) return;
    const values = [...fieldsOf(form), ...form.querySelectorAll("[data-stand-in]")]
      .filter((field) => field.checked || !isTick(field))
      .map(({ name, value, type }) => [name, value, type]);
    const draft = { action: form.getAttribute("action"), values, version: versionOf(form), untilSent: "untilSent" in form.dataset };
    withStorage(({ drafts }) => (drafts[form.dataset.draft] = draft));
  }

  function restore(form, { values: [...values], version = [] }) {
    const take = (fits) => values.some(fits) && values.splice(values.findIndex(fits), 1)[0];
    const changed = fieldsOf(form).filter((field) => {
      const kept = take(([name, value]) => name === field.name && (value === field.value || !isTick(field)));
      if (!kept && field.type !== "checkbox") return false;
      const [property, value] = isTick(field) ? ["checked", Boolean(kept)] : ["value", kept[1]];
      if (field[property] === value) return false;
      field[property] = value;
      return true;
    });
    // The text is sent with the version that it was typed on, so the server sees any save since.
    if (changed.length) for (const [name, value] of version) form.elements[name].value = value;
    // A ticked box may be in a list that htmx has not fetched yet. A hidden field is sent in its place.
    for (const [name, value] of values.filter(([, , type]) => /checkbox|hidden/.test(type))) {
      form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name, value })).dataset.standIn = "";
    }
    for (const fold of form.querySelectorAll("details")) {
      if (changed.some((field) => fold.contains(field)) && !fold.querySelector(PRIVATE)) fold.open = true;
    }
    for (const field of changed) {
      for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
    }
  }

  // A page that answers a form holds what was sent, which is newer than any draft.
  function adopt(form, posted) {
    form.setAttribute("autocomplete", "off"); // stops the browser from restoring ticks by position on Back
    if (posted) return save(form);
    let draft;
    withStorage(({ drafts }) => {
      const { used, version } = drafts[form.dataset.draft] || {};
      const savedSince = JSON.stringify(version) !== JSON.stringify(versionOf(form));
      if (used && (savedSince || cameByLink)) delete drafts[form.dataset.draft];
      draft = drafts[form.dataset.draft];
      if (draft && cameByLink) draft.values = draft.values.filter(([name]) => name !== NOT_FOR_NEXT_GROUP);
    });
    if (draft) restore(form, draft);
  }

  function markUsed(drafts, action) {
    for (const [key, draft] of Object.entries(drafts)) {
      if (draft.action === action) draft.used = true;
      if (draft.used && draft.untilSent) delete drafts[key];
    }
  }

  function discardStartingWith(prefix) {
    withStorage(({ drafts }) => Object.keys(drafts).forEach((key) => key.startsWith(prefix) && delete drafts[key]));
  }

  function renewOnce(within) {
    for (const field of within.querySelectorAll("[name=once]")) field.value = crypto.getRandomValues(new Uint32Array(5)).join("-");
  }

  document.addEventListener("DOMContentLoaded", () => {
    withStorage((kept) => {
      if (navigation.redirectCount) markUsed(kept.drafts, kept.sending);
      delete kept.sending;
    });
    draftForms().forEach((form) => adopt(form, "posted" in document.body.dataset));
  });
  for (const kind of ["input", "change"]) document.addEventListener(kind, ({ target }) => save(target.form));
  document.addEventListener("submit", (event) => {
    if ("discardsDrafts" in event.target.dataset) discardStartingWith(event.target.dataset.discardsDrafts);
    if (!event.defaultPrevented) withStorage((kept) => (kept.sending = event.target.getAttribute("action")));
  });
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("form [data-discard]")) return;
    const form = target.closest("form");
    withStorage(({ drafts }) => delete drafts[form.dataset.draft]);
    delete form.dataset.draft; // stops a late preview from saving the draft again
  });
  document.addEventListener("htmx:configRequest", ({ target, detail }) => {
    if (!target.matches("form:not([data-background])")) delete detail.parameters.once; // a preview or a count
  });
  document.addEventListener("htmx:beforeOnLoad", ({ target, detail: { xhr } }) => {
    if (!target.matches("form:not([data-background])") || noContact(xhr) || xhr.status >= 400) return;
    // After a redirect this page stays until the next has come, and a tap meanwhile is a duplicate.
    if (!xhr.getResponseHeader("HX-Redirect")) renewOnce(target);
    if (target.dataset.draft) withStorage(({ drafts }) => markUsed(drafts, target.getAttribute("action")));
  });
  document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
    if (target.id === "screen") return draftForms().forEach((form) => adopt(form, detail.requestConfig.verb === "post"));
    const form = target.closest("form[data-draft]");
    if (!form) return;
    form.querySelectorAll("[data-stand-in]").forEach((standIn) => standIn.remove());
    save(form);
  });
  // Safari's Back shows the same page again. Sending its form is then a new submission, unless the reply was lost.
  window.addEventListener("pageshow", ({ persisted }) => {
    let unanswered = false;
    withStorage((kept) => (unanswered = "sending" in kept));
    if (persisted && !unanswered) renewOnce(document);
  });
})();
