// Small behaviours that any page may use, and the entry point for the rest.
import "./forms.js";
import "./live.js";
import "./map.js";
import { amend, go } from "./page.js";

document.addEventListener("click", (event) => {
  const { target } = event;
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest("a")) menu.open = false;
  }
  target.closest(".explained")?.nextElementSibling.showPopover();

  const copy = target.closest("[data-copy]");
  if (copy) {
    const field = document.getElementById(copy.dataset.copy);
    field.select();
    // The clipboard API needs HTTPS, which a table on a home network lacks.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  }

  // A link to another state of this same page changes it in place.
  const link = target.closest('a[href^="?"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.closest("[popover]")?.hidePopover();
  link.closest("#controls")?.querySelector("[data-folds]")?.removeAttribute("open");
  if (link.matches(".pick")) amend(Object.fromEntries(new URL(link.href).searchParams));
  else go(link.href);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") for (const menu of document.querySelectorAll(".menu[open]")) menu.open = false;
});

for (const kind of ["change", "input"]) {
  document.addEventListener(kind, ({ target }) => {
    if (target.dataset.amends === kind) amend({ [target.name]: target.value });
  });
}

function decorate() {
  // The rosters are drawn once for everyone, so each viewer's own picks are marked here.
  const picks = document.getElementById("controls")?.dataset ?? {};
  for (const figure of document.querySelectorAll(".figure")) {
    figure.classList.toggle("selected", figure.dataset.id === picks.actor);
    figure.classList.toggle("targeted", figure.dataset.id === picks.target);
  }
  for (const time of document.querySelectorAll("time[datetime]")) {
    const when = new Date(time.dateTime);
    const today = when.toDateString() === new Date().toDateString();
    time.textContent = when.toLocaleString([], {
      timeStyle: "short",
      ...(today ? {} : { dateStyle: "medium" }),
    });
  }
}
document.addEventListener("redrawn", decorate);
decorate();
