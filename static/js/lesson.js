// A lesson in the browser: its polls, and a table's ticks.
(() => {
  "use strict";

  const PRESSES = ["touchstart", "mousedown"];
  const root = document.documentElement;
  const dataOf = (selector) => (document.querySelector(selector) || { dataset: {} }).dataset;
  const news = () => dataOf("[data-news]").news || "";
  const wake = () => document.querySelectorAll("[data-poll]").forEach((part) => htmx.trigger(part, "wake"));
  const isPoll = (event) => event.detail.requestConfig.elt.matches("[data-poll]");
  let pressedUntil = 0;
  let announced = news();

  root.classList.add("scripted");

  // A private link answers with the page itself. Its key should not stay in the address bar.
  const address = dataOf("[data-address]").address;
  if (address && address !== location.pathname) history.replaceState(null, "", address);

  // Browsers have a clipboard only over HTTPS. Elsewhere the link is copied like any other.
  for (const button of navigator.clipboard ? document.querySelectorAll("[data-copy-link]") : []) {
    const { href } = button.parentElement.querySelector("[data-private-link]");
    button.hidden = false;
    button.addEventListener("click", () => navigator.clipboard.writeText(href).then(() => (button.lastChild.textContent = button.dataset.done)));
  }

  // Polls are silent while the page is hidden, run at once when it is back, and read out their news.
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (document.hidden && isPoll(event)) event.preventDefault();
  });
  // Replacing a button under a finger would swallow the tap. The next poll brings the same news.
  for (const kind of [...PRESSES, "touchend", "touchcancel", "mouseup"]) {
    document.addEventListener(kind, () => (pressedUntil = Date.now() + (PRESSES.includes(kind) ? 5000 : 300)), { passive: true });
  }
  document.addEventListener("htmx:beforeSwap", (event) => {
    if (isPoll(event) && Date.now() < pressedUntil) event.detail.shouldSwap = false;
  });
  document.addEventListener("htmx:afterRequest", (event) => {
    const { status } = event.detail.xhr;
    if (isPoll(event)) root.classList.toggle("offline", noContact(event.detail.xhr));
    else if (status === 409) wake(); // a refused tap: the bar says why
  });
  document.addEventListener("htmx:afterSettle", () => {
    if (news() === announced) return;
    announced = news();
    // A pause takes the focus, and is heard that way.
    document.getElementById("announcer").textContent = document.querySelector(".overlay.pause") ? "" : announced;
  });
  document.addEventListener("visibilitychange", wake);

  // The server keeps a table's ticks as "move/type,type", for the tablet that may take over the match.
  function keepTicks(bar) {
    const { saveTicks, ticks } = bar.dataset;
    const moveOf = (group) => group.dataset.keepTicks.split("/")[1];
    const group = document.querySelector("[data-keep-ticks]");
    const [move, types = ""] = ticks.split("/");
    if (group && moveOf(group) === move && !group.querySelector(":checked")) {
      for (const box of group.querySelectorAll("input")) box.checked = types.split(",").includes(box.value);
    }
    document.addEventListener("change", ({ target }) => {
      const changed = target.closest("[data-keep-ticks]");
      if (!changed) return;
      const ticked = [...changed.querySelectorAll(":checked")].map((box) => box.value);
      outbox.send("ticks", saveTicks, { ticks: `${moveOf(changed)}/${ticked}` });
    });
  }

  document.querySelectorAll("[data-ticks]").forEach(keepTicks);
})();
