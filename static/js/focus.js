// Where the focus goes and what is announced, so that a screen reader says each change once.
(() => {
  "use strict";

  const screen = document.getElementById("screen");
  const announcer = document.getElementById("announcer");
  const find = (selector) => screen.querySelector(selector);
  const textOf = (selector) => (find(selector) || {}).textContent;
  const readScreen = () => ({
    heading: textOf("h1"),
    scenario: textOf("[data-scenario]"),
    story: textOf("[data-announce]"),
    scores: [...screen.querySelectorAll("[data-score-in-words]")].map((score) => score.dataset.scoreInWords),
  });
  let shown = readScreen();
  let focused = null; // the latest focus outside an overlay
  let inMenu = false;
  let overlay = null;

  function announcement(before, now) {
    const scores = before.scores.length ? now.scores.filter((score) => !before.scores.includes(score)) : [];
    return [...(now.story && now.story !== before.story ? [now.story] : []), ...scores].join(" ");
  }

  // The focus goes to what has changed. If nothing has, it stays on the button that was pressed.
  function nextFocus(before, now) {
    if (now.heading !== before.heading || find("[role=alert]")) return find("h1");
    if (now.scenario !== before.scenario) return find("[data-scenario]");
    if (inMenu) return find(".menu > summary");
    const wasPressed = ({ name, value }) => focused && name === focused.name && value === focused.value;
    return [...screen.querySelectorAll("button[name]")].find(wasPressed) || find("[data-outcome]");
  }

  function moveTo(element) {
    if (!element) return;
    if (element.tabIndex < 0) element.tabIndex = -1;
    element.focus({ preventScroll: !element.matches("button, summary, a, input") });
  }

  document.addEventListener("htmx:afterSwap", (event) => {
    if (event.target !== screen) return;
    const before = shown;
    shown = readScreen();
    focused = nextFocus(before, shown) || find("h1");
    announcer.textContent = announcement(before, shown);
    window.scrollTo(0, 0);
    if (!overlay) moveTo(focused);
  });

  // An overlay (a pause, no contact, or the help) takes the focus, keeps it, and gives it back.
  function followOverlays() {
    const uppermost = [...document.querySelectorAll(".overlay:not([hidden])")].pop() || null;
    if (uppermost === overlay) return;
    overlay = uppermost;
    screen.inert = overlay !== null;
    if (!overlay) return moveTo(focused && focused.isConnected ? focused : find("h1"));
    if (!overlay.contains(document.activeElement)) moveTo(overlay);
    document.dispatchEvent(new Event("overlay-shown"));
  }

  function noteFocus(element) {
    if (!element || element.closest(".overlay")) return;
    if (overlay) return moveTo(overlay);
    focused = element;
    inMenu = element.closest(".menu") !== null;
  }

  document.addEventListener("focusin", ({ target }) => noteFocus(target));
  // Safari does not focus a button when it is tapped.
  document.addEventListener("click", ({ target }) => noteFocus(target.closest("button")));
  document.addEventListener("keydown", (event) => {
    if (!overlay || event.key !== "Tab") return;
    event.preventDefault();
    const controls = [...overlay.querySelectorAll("a, button")];
    if (event.shiftKey) controls.reverse();
    moveTo(controls[(controls.indexOf(document.activeElement) + 1) % controls.length]);
  });
  document.addEventListener("DOMContentLoaded", () => {
    new MutationObserver(followOverlays).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
    followOverlays();
  });
})();
