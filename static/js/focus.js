// Where the focus goes and what is announced, so that each piece of news is heard once.
(() => {
  "use strict";

  const screen = document.getElementById("screen");
  const announcer = document.getElementById("announcer");
  const find = (selector) => screen.querySelector(selector);
  const look = () => ({
    heading: find("h1")?.textContent,
    scenario: find("[data-scenario]")?.textContent,
    story: find("[data-announce]")?.textContent,
    scores: [...screen.querySelectorAll("[data-score-in-words]")].map((score) => score.dataset.scoreInWords),
  });
  let shown = look();
  let place = null; // the latest focus outside a veil
  let inMenu = false;
  let veil = null;

  function news(before, now) {
    const scores = before.scores.length ? now.scores.filter((score) => !before.scores.includes(score)) : [];
    return [...(now.story && now.story !== before.story ? [now.story] : []), ...scores].join(" ");
  }

  // A heading that has not changed is no news, so the focus goes to what has, or stays.
  function whatIsNew(before, now) {
    if (now.heading !== before.heading || find("[role=alert]")) return find("h1");
    if (now.scenario !== before.scenario) return find("[data-scenario]");
    if (inMenu) return find(".menu > summary");
    const same = [...screen.querySelectorAll("button[name]")].find(({ name, value }) => name === place?.name && value === place.value);
    return same ?? find("[data-outcome]");
  }

  function moveTo(element) {
    if (!element) return;
    if (element.tabIndex < 0) element.tabIndex = -1;
    element.focus({ preventScroll: !element.matches("button, summary, a, input") });
  }

  document.addEventListener("htmx:afterSwap", (event) => {
    if (event.target !== screen) return;
    const before = shown;
    shown = look();
    place = whatIsNew(before, shown) ?? find("h1");
    announcer.textContent = news(before, shown);
    window.scrollTo(0, 0);
    if (!veil) moveTo(place);
  });

  // A veil (a pause, no contact, or the help) takes the focus, keeps it, and gives it back.
  function followVeils() {
    const uppermost = [...document.querySelectorAll(".veil:not([hidden])")].pop() ?? null;
    if (uppermost === veil) return;
    veil = uppermost;
    screen.inert = veil !== null;
    if (!veil) return moveTo(place?.isConnected ? place : find("h1"));
    if (!veil.contains(document.activeElement)) moveTo(veil);
    document.dispatchEvent(new Event("veiled"));
  }

  function notePlace(element) {
    if (!element || element.closest(".veil")) return;
    if (veil) return moveTo(veil);
    place = element;
    inMenu = element.closest(".menu") !== null;
  }

  document.addEventListener("focusin", ({ target }) => notePlace(target));
  document.addEventListener("click", ({ target }) => notePlace(target.closest("button"))); // a finger brings no focus
  document.addEventListener("keydown", (event) => {
    if (!veil || event.key !== "Tab") return;
    event.preventDefault();
    const controls = [...veil.querySelectorAll("a, button")];
    if (event.shiftKey) controls.reverse();
    moveTo(controls[(controls.indexOf(document.activeElement) + 1) % controls.length]);
  });
  document.addEventListener("DOMContentLoaded", () => {
    new MutationObserver(followVeils).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
    followVeils();
  });
})();
