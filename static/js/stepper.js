// The − and + beside a number, so that no keyboard has to cover the page.
for (const button of document.querySelectorAll("[data-step]")) {
  const input = button.parentElement.querySelector("input");
  button.hidden = false;
  button.addEventListener("click", () => {
    const next = (parseInt(input.value, 10) || 0) + Number(button.dataset.step);
    input.value = Math.min(Math.max(next, 0), 99);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
// The result updates at every change, so the submit button is not needed.
document.querySelector("[data-without-script]").hidden = true;
