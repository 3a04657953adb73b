// From one screen of a game to the next, the scores and the tools are patched where they differ.
// Building them anew, as htmx would, takes an old tablet longer than all the rest of a tap.
(() => {
  "use strict";

  const screen = document.getElementById("screen");
  const parser = document.createElement("template");
  const ALWAYS_NEW = "main, .tap-shield, .pop"; // the last two, so that their animations start over
  const IDENTITY = ["id", "name", "value", "action"]; // a control never turns into another
  const OUT_OF_SIGHT = ".menu:not([open]) > .card";
  const ONCE_PAINTED_MS = 150; // and before the tap shield lets a finger open the menu

  function isSame(old, next) {
    if (old.nodeName !== next.nodeName) return false;
    return !(next instanceof Element) || (!next.matches(ALWAYS_NEW) && IDENTITY.every((name) => old.getAttribute(name) === next.getAttribute(name)));
  }

  function patchElement(old, next) {
    for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
    for (const name of next.getAttributeNames()) {
      if (old.getAttribute(name) !== next.getAttribute(name)) old.setAttribute(name, next.getAttribute(name));
    }
    patchChildren(old, next);
  }

  function patchChildren(parent, model) {
    let old = parent.firstChild;
    for (let next = model.firstChild, following; next; next = following) {
      const current = old;
      following = next.nextSibling;
      old = old?.nextSibling;
      if (!current || !isSame(current, next)) {
        if (current) current.replaceWith(next);
        else parent.append(next);
        if (next.matches?.("form") || next.querySelector?.("form")) htmx.process(next);
      } else if (current instanceof Element) {
        if (current.matches(OUT_OF_SIGHT)) setTimeout(patchElement, ONCE_PAINTED_MS, current, next);
        else if (!current.isEqualNode(next)) patchElement(current, next);
      } else if (current.data !== next.data) current.data = next.data;
    }
    while (old) {
      const surplus = old;
      old = old.nextSibling;
      surplus.remove();
    }
  }

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.shouldSwap || detail.target !== screen || !screen.firstElementChild?.matches(".table")) return;
    parser.innerHTML = detail.serverResponse;
    const [title, table, foot] = parser.content.children;
    if (!table?.matches(".table")) return;
    detail.shouldSwap = false;
    document.title = title.textContent;
    patchElement(screen.firstElementChild, table);
    patchElement(screen.lastElementChild, foot);
    screen.dispatchEvent(new Event("htmx:afterSwap", { bubbles: true }));
  });
})();
