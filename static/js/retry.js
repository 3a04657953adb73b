// A tap that got no answer is sent again until it gets one. The server counts it once.
(() => {
  "use strict";

  const RETRY_AFTER_MS = 3000;
  const dialog = document.getElementById("offline");
  const button = dialog.querySelector("button");
  let unanswered = null;
  let timer;

  function retry() {
    clearTimeout(timer);
    if (!unanswered) return;
    const { verb, path, elt, formData } = unanswered;
    htmx.ajax(verb, path, { source: elt, values: formData }).catch(() => {});
  }

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.requestConfig.elt.matches("[data-background]")) return;
    const failed = detail.xhr.status === 0 || detail.xhr.status >= 500;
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
