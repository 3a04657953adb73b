// A tap that got no answer is sent again until it gets one. The server counts it once.
(() => {
  "use strict";

  const RETRY_AFTER_MS = 3000;
  const dialog = document.getElementById("offline");
  const button = dialog.querySelector("button");
  let unanswered = null;
  let timer;

  const inBackground = (detail) => detail.requestConfig.elt.matches("[data-background]");
  // A fault of ours, which no retry mends: its page has the id to report and a way on.
  const isErrorPage = (xhr) => xhr.status === 500 && xhr.responseText.includes("data-error-id");

  function retry() {
    clearTimeout(timer);
    if (!unanswered) return;
    const { verb, path, elt, formData } = unanswered;
    // A poll may have replaced the form meanwhile.
    const source = elt.isConnected ? elt : document.querySelector(`[hx-post="${path}"]`);
    if (source) htmx.ajax(verb, path, { source, values: formData }).catch(() => {});
    else location.reload();
  }

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (inBackground(detail) || !isErrorPage(detail.xhr)) return;
    Object.assign(detail, { shouldSwap: true, swapOverride: "innerHTML", target: document.getElementById("screen") });
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (inBackground(detail)) return;
    const failed = detail.xhr.status === 0 || (detail.xhr.status >= 500 && !isErrorPage(detail.xhr));
    unanswered = failed ? detail.requestConfig : null;
    clearTimeout(timer);
    if (failed) timer = setTimeout(retry, RETRY_AFTER_MS);
    if (dialog.hidden !== failed) return;
    dialog.hidden = !failed;
    if (failed) button.focus();
  });
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Tab") event.preventDefault();
  });
  button.addEventListener("click", retry);
  window.addEventListener("online", retry);
})();
