// Choosing a card or a square, without asking the server. The page brings every prompt with it,
// and they are drawn here as screens/board.html draws them. Only a whole move is sent.
(() => {
  "use strict";

  const screen = document.getElementById("screen");
  const find = (selector) => screen.querySelector(selector);
  const all = (selector) => [...screen.querySelectorAll(selector)];
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const moveButton = (className, value) => make("button", { className, name: "action", value });
  let prompts = {};
  let chosen = "";

  function drawMark([square, look, action, label, sums, withCreature]) {
    const mark = action ? moveButton(`mark ${look}`, action) : make("span", { className: `mark ${look}` });
    if (action) mark.append(make("span", { className: "visually-hidden", textContent: label }));
    if (withCreature) mark.append(make("img", { src: find(".chosen .portrait").src, alt: "" }));
    for (const [side, textContent] of sums) {
      const sum = mark.appendChild(make("span", { className: `sum to-${side}`, textContent }));
      if (action) sum.setAttribute("aria-hidden", "true");
    }
    all("[data-square]")[square].append(mark);
  }

  function show(key) {
    const { text, detail, marks, confirm } = prompts[key];
    const confirmation = find("[data-confirm]");
    chosen = key;
    find(".coach").dataset.chosen = key;
    find("[data-prompt]").textContent = text;
    find(".advice > p").replaceWith(make("p", { textContent: detail }));
    confirmation.textContent = "";
    if (confirm) confirmation.appendChild(moveButton("button primary", confirm)).append(confirmation.dataset.confirm);
    for (const card of all(".playing [data-key]")) {
      const isChosen = card.dataset.key === key.split("-")[0];
      card.classList.toggle("chosen", isChosen);
      card.querySelector("button").setAttribute("aria-pressed", isChosen);
    }
    all(".mark").forEach((mark) => mark.remove());
    marks.forEach(drawMark);
    document.getElementById("announcer").textContent = `${text} ${detail}`;
  }

  // A card that cannot be played has no button without scripts. Here it can be asked why.
  function prepare() {
    const coach = find("[data-prompts]");
    prompts = coach ? JSON.parse(coach.dataset.prompts) : {};
    chosen = (coach && coach.dataset.chosen) || "";
    for (const card of all(".unplayable")) {
      const button = make("button", { type: "button", className: "pick", value: `choose-${card.dataset.key}` });
      button.append(card.querySelector(".visually-hidden"));
      card.append(button);
    }
  }

  screen.addEventListener("click", (event) => {
    const pressed = event.target.closest("button[value^='choose-']");
    if (!pressed) return;
    event.preventDefault();
    show(pressed.value.slice("choose-".length));
    const byKeyboard = event.detail === 0;
    const next = find("[data-confirm] button, button.mark");
    if (next) next.focus({ preventScroll: !byKeyboard });
  });
  screen.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !chosen) return;
    find(".chosen > button").focus();
    show("");
  });
  document.addEventListener("htmx:afterSwap", (event) => event.target === screen && prepare());
  prepare();
})();
