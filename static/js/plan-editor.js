// The plan editor: keeps the lesson's length, and each step's heading, true while they are typed.
(() => {
  "use strict";

  const form = document.querySelector(".plan-editor");
  const length = form.querySelector("[name=length]");
  const shownLength = form.querySelector("[name=shown_length]");
  const steps = [...form.querySelectorAll(".step")];
  const minutesOf = (step) => step.querySelector("[name=step_minutes]");
  const total = () => steps.reduce((sum, step) => sum + Number(minutesOf(step).value), 0);

  form.addEventListener("input", ({ target }) => {
    if (target === length) {
      const play = minutesOf(form.querySelector(".step[data-kind=play]"));
      const minutes = Number(play.value) + Number(length.value) - total();
      if (minutes > 0) play.value = minutes; // not for the "6" on the way to "60"
    } else if (target.name === "step_minutes") {
      length.value = shownLength.value = total();
    }
    for (const step of steps) {
      step.querySelector("[data-minutes]").textContent = minutesOf(step).value;
      step.querySelector("[data-title]").textContent = step.querySelector("[name=step_title]").value;
    }
  });
})();
