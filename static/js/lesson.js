// A lesson's polls: silent while the page is hidden, at once when it is back, and read out on news.
(() => {
  "use strict";

  const root = document.documentElement;
  const news = () => document.querySelector("[data-news]")?.dataset.news ?? "";
  const wake = () => document.querySelectorAll("[data-poll]").forEach((part) => htmx.trigger(part, "wake"));
  const isPoll = (event) => event.detail.requestConfig.elt.matches("[data-poll]");
  let pressedUntil = 0;
  let announced = news();

  root.classList.add("scripted");
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (document.hidden && isPoll(event)) event.preventDefault();
  });
  // Replacing a button under a finger would swallow the tap. The next poll brings the same news.
  for (const kind of ["pointerdown", "pointerup", "pointercancel"]) {
    document.addEventListener(kind, () => (pressedUntil = Date.now() + (kind === "pointerdown" ? 5000 : 300)));
  }
  document.addEventListener("htmx:beforeSwap", (event) => {
    if (isPoll(event) && Date.now() < pressedUntil) event.detail.shouldSwap = false;
  });
  document.addEventListener("htmx:afterRequest", (event) => {
    const { status } = event.detail.xhr;
    if (isPoll(event)) root.classList.toggle("offline", status === 0 || status >= 500);
    else if (status === 409) wake(); // a refused tap: the bar says why
  });
  document.addEventListener("htmx:afterSettle", () => {
    if (news() === announced) return;
    announced = news();
    // A pause takes the focus, and is heard that way.
    document.getElementById("announcer").textContent = document.querySelector(".veil.pause") ? "" : announced;
  });
  document.addEventListener("visibilitychange", wake);
})();
