// The print button. It is off while a page's ticked choices differ from what it shows.
(() => {
  "use strict";

  const button = document.querySelector("[data-print]");
  if (!button) return;
  const boxes = [...document.querySelectorAll("main [type=checkbox]")];
  const follow = () => (button.disabled = boxes.some((box) => box.checked !== box.defaultChecked));

  button.hidden = false;
  button.addEventListener("click", () => window.print());
  document.addEventListener("change", follow);
  window.addEventListener("pageshow", follow);
})();
