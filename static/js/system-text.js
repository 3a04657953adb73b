// Follows the text size chosen in iOS, which a page can read only from the font -apple-system-body.
(() => {
  "use strict";

  const DEFAULT_PX = 17;
  if (!CSS.supports("font", "-apple-system-body")) return;
  const sample = document.body.appendChild(document.createElement("i"));
  sample.style.font = "-apple-system-body";
  const scale = parseFloat(getComputedStyle(sample).fontSize) / DEFAULT_PX;
  sample.remove();
  if (scale > 1) document.documentElement.style.setProperty("--system-text", Math.min(scale, 2));
})();
