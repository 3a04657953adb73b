// Stops the second half of a double tap from pressing whatever a new screen has under the finger.
// The shield covers only that spot, and only for the length of its animation in base.css.
// This file is not deferred, since a new page can be tapped before its deferred scripts have run.
(() => {
  "use strict";

  const RECENT_MS = 10000; // on slow wifi, an impatient finger is still there this long after a tap
  const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
  const MOVED_PX = 12;
  let pressed = null; // what the finger came down on, and where that was
  let tap = null;

  function raise({ x, y, time }) {
    if (Date.now() - time > RECENT_MS) return;
    Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
    document.documentElement.append(shield); // restarts the animation if it is already there
  }

  const isGone = ({ element }) => element.getClientRects().length === 0;

  function hasMoved({ element, box }) {
    const { left, top } = element.getBoundingClientRect();
    return Math.hypot(left - box.left, top - box.top) > MOVED_PX;
  }

  function raiseIf(hasChanged) {
    if (!tap || !hasChanged(tap)) return;
    raise(tap);
    tap = null;
  }

  // Storage may be switched off. Only a swapped screen is shielded then.
  function rememberForNextPage({ x, y, time }) {
    try {
      sessionStorage.setItem("tap", JSON.stringify({ x, y, time }));
    } catch {}
  }

  function raiseIfTapLedHere() {
    try {
      const earlier = JSON.parse(sessionStorage.getItem("tap"));
      sessionStorage.removeItem("tap");
      if (earlier) raise(earlier);
    } catch {}
  }

  for (const kind of ["touchstart", "mousedown"]) {
    const note = ({ target }) => (pressed = { element: target, box: target.getBoundingClientRect() });
    window.addEventListener(kind, note, { capture: true, passive: true });
  }
  window.addEventListener("click", ({ detail: clicks, clientX: x, clientY: y }) => {
    if (!clicks || !pressed) return; // the click came from a key or a script, not a finger
    tap = { x, y, time: Date.now(), ...pressed };
    rememberForNextPage(tap);
  }, true);
  window.addEventListener("keydown", () => (tap = null), true);
  window.addEventListener("click", () => raiseIf((tapped) => isGone(tapped) || hasMoved(tapped)));
  window.addEventListener("invalid", () => raiseIf(() => true), true); // the page scrolls to the field
  window.addEventListener("submit", () => raiseIf(isGone)); // a script has answered the form
  document.addEventListener("htmx:afterSwap", () => raiseIf(isGone));
  window.addEventListener("pageshow", ({ persisted }) => persisted && raiseIfTapLedHere());
  // Each tap on the shield renews it, so repeated taps are blocked until the finger pauses.
  shield.addEventListener("click", () => tap && raise(tap));
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // leaves the focus where it is
  shield.addEventListener("animationend", () => shield.remove());
  raiseIfTapLedHere();
})();
