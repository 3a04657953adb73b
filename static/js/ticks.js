// The boxes ticked on a match's screen come back after a reload.
(() => {
  "use strict";

  const screen = document.getElementById("screen");

  // Storage may be switched off. A reload then loses the ticks.
  function withTicks(use) {
    const group = screen.querySelector("[data-keep-ticks]");
    try {
      if (group) use(group.dataset.keepTicks, [...group.querySelectorAll("input")]);
    } catch {}
  }

  function save() {
    withTicks((key, boxes) => {
      const values = boxes.filter((box) => box.checked).map((box) => box.value);
      localStorage.setItem("ticks", JSON.stringify({ key, values }));
    });
  }

  function restore() {
    withTicks((key, boxes) => {
      const saved = JSON.parse(localStorage.getItem("ticks"));
      if (saved && saved.key === key) boxes.forEach((box) => (box.checked = saved.values.includes(box.value)));
    });
  }

  document.addEventListener("change", save);
  document.addEventListener("htmx:afterSwap", ({ target }) => target === screen && restore());
  restore();
})();
