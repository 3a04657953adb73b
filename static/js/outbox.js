// What must reach the server is kept here and sent again until it has, also after a reload.
// An entry replaces an earlier one with the same key. Entries are sent in order.
(() => {
  "use strict";

  const RETRY_AFTER_MS = 3000;
  const TIMEOUT_MS = 8000;
  const HOUR_MS = 60 * 60 * 1000;
  // Where an entry is stored, and for how long, by how long it `lasts`. One that lasts a "page" is not stored.
  const STORES = { tab: ["sessionStorage", 3 * HOUR_MS], week: ["localStorage", 7 * 24 * HOUR_MS] };
  let entries = allStored();
  let sending = false;
  let timer;

  // Storage may be switched off. Every entry then lasts as long as the page.
  function stored(lasts) {
    const [storage, keepMs] = STORES[lasts];
    try {
      return JSON.parse(window[storage].getItem("outbox")).filter(({ time }) => Date.now() - time < keepMs);
    } catch {
      return [];
    }
  }

  function allStored() {
    return [...stored("week"), ...stored("tab")];
  }

  // The store is read again, since another tab may have added to it.
  function replace(key, ...added) {
    const isOther = (entry) => entry.key !== key;
    entries = [...entries.filter(isOther), ...added];
    for (const [lasts, [storage]] of Object.entries(STORES)) {
      const kept = [...stored(lasts).filter(isOther), ...added.filter((entry) => entry.lasts === lasts)];
      try {
        if (kept.length) window[storage].setItem("outbox", JSON.stringify(kept));
        else window[storage].removeItem("outbox");
      } catch {}
    }
  }

  const find = (key) => entries.find((entry) => entry.key === key);
  const remove = (key) => replace(key);
  const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`outbox:${name}`, { detail }));

  function add(key, url, fields, options) {
    replace(key, { key, url, body: new URLSearchParams([...fields]).toString(), time: Date.now(), ...options });
  }

  // A wifi login page, a filter or a proxy can answer in our place, with any status.
  // Our own 500 is an answer, since sending it again would not help. Our 503 means "try again".
  const isAnswer = (status, ourHeader) => ourHeader !== null && status <= 500;

  async function post({ url, body }) {
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), TIMEOUT_MS);
    const headers = { "HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded" };
    try {
      const reply = await fetch(url, { method: "POST", body, headers, keepalive: true, signal: timeout.signal });
      return isAnswer(reply.status, reply.headers.get("X-Beastander")) ? { status: reply.status, text: await reply.text() } : null;
    } catch {
      return null;
    }
  }

  function retryLater() {
    clearTimeout(timer);
    timer = setTimeout(flush, RETRY_AFTER_MS);
  }

  // An entry with `resend` is a tap that someone is waiting for, and htmx sends it: see no-contact.js.
  async function flush() {
    clearTimeout(timer);
    for (const { resend } of entries) if (resend) resend();
    if (sending) return;
    sending = true;
    let entry;
    while ((entry = entries.find(({ resend }) => !resend))) {
      const reply = await post(entry);
      if (!reply) {
        announce("delayed", { key: entry.key });
        retryLater();
        break;
      }
      if (find(entry.key) !== entry) continue; // replaced meanwhile
      remove(entry.key);
      announce("delivered", { key: entry.key, ...reply });
    }
    sending = false;
  }

  // `fields` is a FormData or a plain object. The server must take it safely twice.
  function send(key, url, fields, { outlivesTab } = {}) {
    add(key, url, fields instanceof FormData ? fields : Object.entries(fields), { lasts: outlivesTab ? "week" : "tab" });
    flush();
  }

  window.outbox = { send, add, find, remove, flush, retryLater };
  window.noContact = (xhr) => !isAnswer(xhr.status, xhr.getResponseHeader("X-Beastander"));

  document.addEventListener("DOMContentLoaded", flush);
  window.addEventListener("online", flush);
  // Safari's Back brings this page from memory, and other pages have used the outbox since.
  window.addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    entries = [...allStored(), ...entries.filter(({ lasts }) => lasts === "page")];
    flush();
  });
})();
