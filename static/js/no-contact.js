// A tap that gets no answer waits in the outbox under "Ingen kontakt just nu". The server counts it once.
(() => {
  "use strict";

  const screen = document.getElementById("screen");
  const dialog = document.getElementById("offline");
  const button = dialog.querySelector("button");
  let underWay = false;

  const keyOfPage = () => `tap ${location.pathname}`;
  const inBackground = ({ requestConfig }) => requestConfig.elt.matches("[data-background]");

  function request(verb, path, source, values) {
    if (!underWay) htmx.ajax(verb, path, { source, values }).catch(() => {});
  }

  function resend({ verb, path, elt, formData }) {
    // A poll may have replaced the form meanwhile.
    const source = elt.isConnected ? elt : document.querySelector(`[hx-post="${path}"]`);
    // Someone else may hold the tablet by now, so a request for secret cards fetches their cover.
    const secret = elt.closest("[data-retry-with]");
    if (!source) location.reload();
    else if (secret) request("get", secret.dataset.retryWith, source);
    else request(verb, path, source, formData);
  }

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (inBackground(detail)) return;
    const { path, elt, formData } = detail.requestConfig;
    // Only a move outlives its page. Its `seen` makes it safe to send at any later time.
    const isMove = formData.has("seen") && !elt.closest("[data-retry-with]");
    const key = keyOfPage();
    outbox.add(key, path, formData, { resend: () => resend(detail.requestConfig), lasts: isMove ? "tab" : "page" });
    underWay = true;
    // On the request itself, since htmx's own events are lost if its form has left the page.
    detail.xhr.addEventListener("loadend", () => finish(key, noContact(detail.xhr)));
  });

  function finish(key, failed) {
    underWay = false;
    if (failed) outbox.retryLater();
    else outbox.remove(key);
    if (dialog.hidden !== failed) return;
    dialog.hidden = !failed;
    if (failed) button.focus();
  }

  document.addEventListener("htmx:beforeOnLoad", (event) => {
    if (noContact(event.detail.xhr)) event.preventDefault();
  });
  // Our error page has the id to report and a way on.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (inBackground(detail) || detail.xhr.status !== 500) return;
    Object.assign(detail, { shouldSwap: true, swapOverride: "innerHTML", target: screen });
  });
  button.addEventListener("click", outbox.flush);

  // A move from before a reload. On any other page than its own it is sent with no new screen.
  const move = outbox.find(keyOfPage());
  if (move) move.resend = () => request("post", move.url, document.body, valuesOf(move.body));

  function valuesOf(body) {
    const values = new FormData();
    new URLSearchParams(body).forEach((value, name) => values.append(name, value));
    return values;
  }
})();
