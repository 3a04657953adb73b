// Reading a card, and choosing a card or a square, without asking the server. The page brings every
// prompt with it, and they are drawn here as screens/board.html draws them. Only a whole move is sent.
(() => {
  "use strict";

  const DOUBLE_TAP_MS = 450;
  const DRAG_PX = 12;
  const screen = document.getElementById("screen");
  const find = (selector) => screen.querySelector(selector);
  const all = (selector) => Array.from(screen.querySelectorAll(selector));
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const moveButton = (className, value) => make("button", { className, name: "action", value });
  const cardOf = (key) => key.split("-")[0];
  let prompts = {};
  let chosen = ""; // a prompt's key: a card, and perhaps a square
  let lastTap = { button: null, time: 0 };
  let drag = null;

  function drawMark([square, look, action, label, sum, withCreature, note]) {
    const mark = action ? moveButton(`mark ${look}`, action) : make("span", { className: `mark ${look}` });
    if (action) mark.append(make("span", { className: "visually-hidden", textContent: label }));
    if (withCreature) mark.append(make("img", { src: find(".playing-card.chosen .portrait").src, alt: "" }));
    if (sum) {
      const words = mark.appendChild(make("span", { className: `sum to-${sum[0]}`, textContent: sum[1] }));
      if (action) words.setAttribute("aria-hidden", "true");
    }
    if (note) mark.append(make("span", { className: "note", textContent: note }));
    all("[data-square]")[square].append(mark);
  }

  function show(key) {
    const { text, detail, tip, marks, confirm } = prompts[key];
    const confirmation = find("[data-confirm]");
    chosen = key;
    find(".coach").dataset.chosen = key;
    find("[data-prompt]").textContent = text;
    find("[data-detail]").textContent = detail;
    find("[data-tip]").textContent = tip;
    confirmation.textContent = "";
    if (confirm) confirmation.appendChild(moveButton("button primary", confirm)).append(confirmation.dataset.confirm);
    all(".advice .error, .mark").forEach((old) => old.remove());
    for (const card of all("[data-key]")) {
      const isChosen = card.dataset.key === cardOf(key);
      card.classList.toggle("chosen", isChosen);
      card.querySelector(".pick").setAttribute("aria-pressed", isChosen);
      card.querySelector(".pick").value = isChosen ? "choose" : `choose-${card.dataset.key}`; // a second tap puts it back
    }
    marks.forEach(drawMark);
    find(".coach").classList.toggle("reading-far", !!find(".waiting .chosen"));
    for (const button of all(".square .pick")) button.hidden = !!button.closest(".square").querySelector("button.mark");
    document.getElementById("announcer").textContent = `${text} ${detail} ${tip}`;
  }

  // Without scripts only a card that can be played has a button. Here every card can be read.
  function prepare() {
    const coach = find("[data-prompts]");
    prompts = coach ? JSON.parse(coach.dataset.prompts) : {};
    chosen = coach ? coach.dataset.chosen : "";
    for (const card of all(".playfield [data-key]")) {
      if (card.querySelector(".pick")) continue;
      const button = make("button", { type: "button", className: "pick", value: `choose-${card.dataset.key}` });
      const square = card.closest("[data-square]");
      if (square) button.setAttribute("aria-label", `${coach.dataset.read} ${square.dataset.square}`);
      else button.append(card.querySelector(".visually-hidden"));
      card.append(button);
    }
  }

  // A card that the chosen creature can challenge leads to the squares beside it.
  function keyAfter(button) {
    const target = `${cardOf(chosen)}-${all("[data-square]").indexOf(button.closest("[data-square]"))}`;
    return button.matches(".pick") && target in prompts ? target : button.value.slice("choose-".length);
  }

  function putBack() {
    const card = find(".playing-card.chosen .pick");
    show("");
    card.focus();
  }

  screen.addEventListener("click", (event) => {
    const button = event.target.closest(".playfield button[value^=choose]");
    if (!button) return;
    event.preventDefault();
    const byKeyboard = event.detail === 0;
    const isSecondHalf = !byKeyboard && button === lastTap.button && event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
    lastTap = { button, time: event.timeStamp };
    if (isSecondHalf) return;
    const key = keyAfter(button);
    if (!key) return putBack();
    show(key);
    const next = find("[data-confirm] button, button.mark");
    if (next) next.focus({ preventScroll: !byKeyboard });
  });
  screen.addEventListener("keydown", (event) => event.key === "Escape" && chosen && putBack());

  // Dragging a card is the same as tapping it, and then tapping where it is dropped.
  screen.addEventListener("touchstart", ({ target, touches }) => {
    const button = touches.length === 1 && target.closest(".playing .pick[name]");
    if (drag && drag.copy) drag.copy.remove();
    drag = button ? { card: button.parentNode, x: touches[0].clientX, y: touches[0].clientY, copy: null } : null;
  }, { passive: true });

  screen.addEventListener("touchmove", (event) => {
    if (!drag) return;
    const { clientX: x, clientY: y } = event.touches[0];
    if (!drag.copy && Math.hypot(x - drag.x, y - drag.y) < DRAG_PX) return;
    if (event.cancelable) event.preventDefault(); // iOS 12 would scroll: it lacks touch-action: none
    if (!drag.copy) {
      show(drag.card.dataset.key);
      drag.copy = find(".playfield").appendChild(make("div", { className: "playing-card dragged" }));
      drag.copy.append(drag.card.querySelector(".face").cloneNode(true));
    }
    Object.assign(drag.copy.style, { left: `${x}px`, top: `${y}px` });
  }, { passive: false });

  function drop(event) {
    const copy = drag && drag.copy;
    drag = null;
    if (!copy) return;
    copy.remove();
    if (event.type === "touchcancel") return;
    if (event.cancelable) event.preventDefault(); // stops a short drag from also counting as a tap
    const under = document.elementFromPoint(event.changedTouches[0].clientX, event.changedTouches[0].clientY);
    const square = under && under.closest("[data-square]");
    const mark = square && square.querySelector("button.mark, .mark.target");
    if (mark) (mark.matches("button") ? mark : square.querySelector(".pick")).click();
  }

  screen.addEventListener("touchend", drop);
  screen.addEventListener("touchcancel", drop);
  document.addEventListener("htmx:afterSwap", (event) => event.target === screen && prepare());
  prepare();
})();
