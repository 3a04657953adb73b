// Shows a new password on request. Without this script it can be typed twice instead.
(() => {
  "use strict";

  const button = document.querySelector(".show-password");
  const fields = button.form.querySelectorAll("[autocomplete=new-password]");

  function show(shown) {
    button.setAttribute("aria-pressed", shown);
    for (const field of fields) field.type = shown ? "text" : "password";
  }

  button.hidden = false;
  button.addEventListener("click", () => show(fields[0].type === "password"));
  // Or the browser would remember it as ordinary text, and not offer to save it as a password.
  button.form.addEventListener("submit", () => show(false));
})();
