// A tap that got no answer is sent again until it gets one. The server counts it once.
(() => {
  "use strict";

  const RETRY_AFTER_MS = 3000;
  const dialog = document.getElementById("offline");
  const button = dialog.querySelector("button");
  let unanswered = null;
  let timer;

  const inBackground = (detail) => detail.requestConfig.elt.matches("[data-background]");
  // A wifi login page, a filter or a proxy can answer in our place, with any status.
  const isOurs = (xhr) => xhr.getResponseHeader("X-Beastander") !== null;
  // A fault of ours, which no retry mends: its page has the id to report and a way on.
  const isErrorPage = (xhr) => xhr.status === 500 && xhr.responseText.includes("data-error-id");
  window.noContact = (xhr) => !isOurs(xhr) || xhr.status >= 500;

  function retry() {
    clearTimeout(timer);
    if (!unanswered) return;
    const { verb, path, elt, formData } = unanswered;
    // A poll may have replaced the form meanwhile.
    const source = elt.isConnected ? elt : document.querySelector(`[hx-post="${path}"]`);
    // Someone else may hold the tablet by now, so a request for secret cards fetches their cover.
    const instead = elt.closest("[data-retry-with]")?.dataset.retryWith;
    if (!source) location.reload();
    else htmx.ajax(instead ? "get" : verb, instead ?? path, { source, values: formData }).catch(() => {});
  }

  document.addEventListener("htmx:beforeOnLoad", (event) => {
    if (!isOurs(event.detail.xhr)) event.preventDefault();
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (inBackground(detail) || !isErrorPage(detail.xhr)) return;
    Object.assign(detail, { shouldSwap: true, swapOverride: "innerHTML", target: document.getElementById("screen") });
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (inBackground(detail)) return;
    const failed = noContact(detail.xhr) && !isErrorPage(detail.xhr);
    unanswered = failed ? detail.requestConfig : null;
    clearTimeout(timer);
    if (failed) timer = setTimeout(retry, RETRY_AFTER_MS);
    if (dialog.hidden !== failed) return;
    dialog.hidden = !failed;
    if (failed) button.focus();
  });
  button.addEventListener("click", retry);
  window.addEventListener("online", retry);
})();
