// Small behaviours that any page may use, and the entry point for the rest.
import "./explain.js";
import "./feedback.js";
import "./forms.js";
import "./map.js";
import { amend, go, script } from "./page.js";

// The clipboard API needs HTTPS, which a table on a home network lacks.
function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  if (field) {
    field.select();
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    return;
  }
  const text = button.dataset.copyText;
  const box = Object.assign(document.createElement("textarea"), {
    value: text,
    className: "sr",
    readOnly: true,
  });
  button.after(box);
  box.focus({ preventScroll: true });
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  button.focus({ preventScroll: true });
  if (!copied) return prompt("Copy this:", text);
  // A line that copies itself keeps its words; a button says what it did.
  const label = button.matches(".button") ? button.firstChild : {};
  button.words ??= label.nodeValue;
  label.nodeValue = "Copied";
  button.toggleAttribute("data-copied", true);
  clearTimeout(button.timer);
  button.timer = setTimeout(() => {
    label.nodeValue = button.words;
    button.removeAttribute("data-copied");
  }, 1500);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest("a, [data-shortcuts]")) menu.open = false;
  }

  const copier = target.closest("[data-copy], [data-copy-text]");
  if (copier) copy(copier);

  // A link to another state of this same page changes it in place.
  const link = target.closest('a[href^="?"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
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

// A double tap on a plain form would make two of what it makes. One that htmx sends goes by the outbox.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (event.timeStamp < form.busyUntil) event.preventDefault();
  else form.busyUntil = event.timeStamp + 5000;
});
addEventListener("pagehide", () => {
  for (const form of document.forms) form.busyUntil = 0;
});

/** Narrows a long roster to the names that hold what is typed above it. */
function find() {
  for (const box of document.querySelectorAll("[data-finds]")) {
    const wanted = box.value.trim().toLowerCase();
    for (const figure of box.closest(".roster").querySelectorAll(".figure"))
      figure.hidden = !figure.querySelector(".pick").textContent.toLowerCase().includes(wanted);
  }
}
document.addEventListener("input", ({ target }) => "finds" in target.dataset && find());

function decorate() {
  find();
  if (document.getElementById("showing")) script("showing").then((code) => code.ask());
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
for (const kind of ["redrawn", "htmx:afterSwap"]) document.addEventListener(kind, decorate);
decorate();

addEventListener("load", () => document.querySelector("#call, [data-since]") && script("turns"));

// The chat's script waits until the page has settled, unless it has lines to show or is asked for.
const chat = document.getElementById("chat-frame")?.dataset;
if (chat) {
  const load = () => script("chat");
  if (chat.unread) document.getElementById("unread").textContent = chat.unread;
  const shows =
    chat.unread || sessionStorage.chatOpen || (Number(chat.cursor) && document.getElementById("log"));
  setTimeout(load, shows ? 0 : 2000);
  document.addEventListener("chat", load, { once: true });
  document.addEventListener("click", (event) => {
    if (!event.target.closest(".to-chat:not([aria-current])") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    load().then(({ toggle }) => toggle());
  });
}
