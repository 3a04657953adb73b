// "Prata med någon" with no network: its link opens a copy of the page, fetched ahead.
// Plain HTTP has no service worker that could do this.
(() => {
  "use strict";

  const TIMEOUT_MS = 2000;
  const dialog = document.getElementById("kept-help");
  const address = dialog.dataset.helpPage;
  const key = `help-${document.documentElement.lang}`;
  const LINK = `a[href="${address}"], a[href^="${address}?"]`;
  let copy = null;

  // Returns whether the server answered. Storage may be switched off, and the copy then lasts as long as the page.
  async function refresh() {
    try {
      const reply = await fetch(address, { headers: { "HX-Request": "true" } });
      if (!reply.ok || !reply.headers.has("X-Beastander")) return false;
      const page = Object.assign(document.createElement("template"), { innerHTML: await reply.text() });
      const main = page.content.querySelector("main");
      main.querySelectorAll("img, button").forEach((part) => part.remove());
      copy = main.innerHTML;
    } catch {
      return false;
    }
    try {
      sessionStorage.setItem(key, copy);
    } catch {}
    return true;
  }

  function close() {
    dialog.hidden = true;
    dialog.querySelector("[data-copy]").textContent = "";
  }

  document.addEventListener("click", async (event) => {
    const link = event.target.closest(LINK);
    if (!link || !copy || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (await Promise.race([refresh(), new Promise((giveUp) => setTimeout(giveUp, TIMEOUT_MS))])) return location.assign(link.href);
    dialog.querySelector("[data-copy]").innerHTML = copy;
    dialog.hidden = false;
    dialog.dispatchEvent(new Event("copy-shown", { bubbles: true }));
  });
  dialog.querySelector("button").addEventListener("click", close);
  dialog.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  document.addEventListener("htmx:afterRequest", () => copy || refresh());
  try {
    copy = sessionStorage.getItem(key);
  } catch {}
  if (!copy) refresh();
})();
