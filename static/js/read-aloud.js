// "Läs upp". Only voices on the device itself are used: the others send the text away.
(() => {
  "use strict";

  const speech = window.speechSynthesis;
  if (!speech) return;
  const LOOK_AGAIN_MS = [250, 1000, 3000]; // Safari 15 does not say when its voices have loaded
  const button = () => document.querySelector("[data-read-aloud]");
  const primary = (tag) => tag.toLowerCase().split(/[-_]/)[0];
  const TRANSLATION = "[data-translation]";
  // Safari calls every voice the default, and lists its joke and robot voices among the rest.
  const JOKE = /eloquence|\b(Albert|Bad ?News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Eddy|Flo|Fred|Good ?News|Grandma|Grandpa|Hysterical|Jester|Junior|Kathy|Organ|Princess|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
  let queue = []; // held here, since Chrome sends no events for an utterance that nothing holds

  function voiceFor(language) {
    const voices = speech.getVoices().filter((voice) => voice.localService && primary(voice.lang) === primary(language));
    const serious = voices.filter((voice) => !JOKE.test(`${voice.name} ${voice.voiceURI}`));
    return serious.find((voice) => voice.default) || serious[0];
  }

  function offer() {
    if (!button()) return;
    const languages = [...document.querySelectorAll(`main ${TRANSLATION}:not([hidden])`)].map(({ lang }) => lang);
    button().hidden = ![button().dataset.language, ...languages].some(voiceFor);
  }

  function blockOf(element) {
    return getComputedStyle(element).display === "inline" ? blockOf(element.parentElement) : element;
  }

  // The text on show, cut wherever its block or its language changes. A translation that
  // has a voice is read in place of the original.
  function passagesIn(selector) {
    const passages = [];
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const { parentElement: parent, data: text } = texts.currentNode;
      if (!parent.closest(selector) || parent.closest("[aria-hidden], [role=img], .languages, details:not([open]) > :not(summary)") || !parent.getClientRects().length) continue;
      const [block, language, last] = [blockOf(parent), parent.closest("[lang]").lang, passages[passages.length - 1]];
      if (last && last.block === block && last.language === language) last.text += text;
      else passages.push({ block, language, text, translated: parent.closest(TRANSLATION) !== null });
    }
    const readable = passages.filter(({ text, language }) => text.trim() && voiceFor(language));
    const translation = readable.filter(({ translated }) => translated);
    return translation.length ? translation : readable;
  }

  function mark(block) {
    document.querySelectorAll(".being-read").forEach((earlier) => earlier.classList.remove("being-read"));
    if (block) block.classList.add("being-read");
  }

  function stop() {
    if (!queue.length) return;
    queue = [];
    speech.cancel();
    mark(null);
    if (button()) button().setAttribute("aria-pressed", "false");
  }

  function utter({ block, language, text }) {
    const utterance = new SpeechSynthesisUtterance(text.replace(/\s+/g, " ").trim());
    const voice = voiceFor(language);
    Object.assign(utterance, { voice, lang: voice.lang, rate: 0.9 });
    // A cancelled utterance reports late, when the next reading may have begun.
    utterance.onstart = () => queue.includes(utterance) && mark(block);
    utterance.onerror = () => queue.includes(utterance) && stop();
    utterance.onend = () => utterance === queue[queue.length - 1] && stop();
    return utterance;
  }

  // All of it is queued at once, since iOS speaks only from a tap.
  function start() {
    queue = passagesIn(button().dataset.readAloud).map(utter);
    button().setAttribute("aria-pressed", String(queue.length > 0));
    queue.forEach((utterance) => speech.speak(utterance));
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-read-aloud]")) (queue.length ? stop : start)();
  });
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id !== "screen") return;
    stop();
    offer();
  });
  document.addEventListener("translated", () => {
    stop();
    offer();
  });
  document.addEventListener("overlay-shown", stop);
  window.addEventListener("pagehide", stop);
  if (speech.addEventListener) speech.addEventListener("voiceschanged", offer);
  LOOK_AGAIN_MS.forEach((delay) => setTimeout(offer, delay));
  offer();
})();
