// Holds a game's pictures, and fetches those of the screens ahead while the table is talking.
// A browser forgets a picture that nothing holds, and reading one takes as long as a whole screen.
(() => {
  "use strict";

  const AFTER_MS = 500;
  const held = new Map();

  function hold() {
    const ahead = document.querySelector("[data-pictures-ahead]")?.content.children ?? [];
    for (const picture of [...document.querySelectorAll(".table img"), ...ahead]) {
      const src = picture.getAttribute("src");
      if (!held.has(src)) held.set(src, Object.assign(new Image(), { src }));
    }
  }

  document.addEventListener("htmx:afterSwap", () => setTimeout(hold, AFTER_MS));
  setTimeout(hold, AFTER_MS);
})();
