// "Starta match" swaps the first screen into the start page, so that page fetches the board's
// stylesheet and script, and only once "På skärmen" is chosen.
(() => {
  "use strict";

  const { stylesheet, script } = document.currentScript.dataset;
  let loaded = false;

  function load() {
    if (loaded || !document.querySelector("[name=way][value=screen]:checked")) return;
    loaded = true;
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: stylesheet }),
      Object.assign(document.createElement("script"), { src: script }),
    );
  }

  document.addEventListener("change", load);
  document.addEventListener("htmx:beforeRequest", load); // a browser restores a form in silence
  load();
})();
