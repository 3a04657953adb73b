// Fetches the pictures of a game's next screens while the table is talking, and keeps them in memory.
// A browser drops a picture that nothing refers to, and decoding it again slows the next screen.
(() => {
  "use strict";

  const AFTER_MS = 500;
  const held = new Map();

  function hold() {
    const ahead = [...document.querySelectorAll("[data-pictures-ahead]")].flatMap((list) => [...list.content.children]);
    for (const picture of [...document.querySelectorAll(".table img"), ...ahead]) {
      const src = picture.getAttribute("src");
      if (!held.has(src)) held.set(src, Object.assign(new Image(), { src }));
    }
  }

  document.addEventListener("htmx:afterSwap", () => setTimeout(hold, AFTER_MS));
  setTimeout(hold, AFTER_MS);
})();
