// The Guide's shortcuts. The list that `?` opens is also what defines them: each key names what it presses.
const help = document.getElementById("shortcuts");
const enabled = document.getElementById("shortcuts-on");
enabled.checked = localStorage.shortcuts !== "off";
enabled.addEventListener("change", () => (localStorage.shortcuts = enabled.checked ? "on" : "off"));

const ownsKeys = "input:not([type=checkbox], [type=radio]), textarea, select, dialog[open] *";

function stepThroughFigures(step) {
  const figures = [...document.querySelectorAll(".figure:not(.out)")];
  const now = figures.findIndex((figure) => figure.matches(".selected"));
  const next = figures.at(now < 0 ? Math.min(step, 0) : (now + step) % figures.length);
  // Not a tap, which would aim at them if someone else were acting.
  if (next)
    Object.assign(document.getElementById("shortcuts-link"), { href: `?by=${next.dataset.id}` }).click();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented) return;
  if (!enabled.checked || event.target.matches(ownsKeys)) return;
  const shortcut = help.querySelector(`[data-key="${CSS.escape(event.key)}"]`)?.dataset;
  if (!shortcut) return;
  event.preventDefault();
  if (shortcut.step) return stepThroughFigures(Number(shortcut.step));
  const control = document.querySelector(shortcut.press ?? shortcut.focus);
  if (shortcut.press) return control?.click();
  control?.closest("details")?.setAttribute("open", "");
  control?.focus();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-shortcuts]")) help.showModal();
});
