// Commands sent by htmx: their keys, their errors, their results, and the dialog that holds their forms.
import { go, page, parse, redraw, refresh } from "./page.js";

const dialog = document.getElementById("dialog");
const toast = document.getElementById("toast");
const DOUBLE_TAP = 400;
let fade, opener;

function show(...nodes) {
  // A page with a log announces results there, and nothing should be said twice.
  const said = document.querySelector("[role=log]") && !nodes[0]?.classList?.contains("errors");
  toast.setAttribute("aria-live", said ? "off" : "polite");
  toast.replaceChildren(...nodes);
  clearTimeout(fade);
  fade = setTimeout(() => toast.replaceChildren(), Math.min(6000, 2000 + 25 * toast.innerText.length));
}

function complain(text) {
  show(Object.assign(document.createElement("p"), { className: "errors", textContent: text }));
}

function clearErrors(form) {
  for (const slot of form.querySelectorAll("[data-errors]")) slot.replaceChildren();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

function placeErrors(form, errors) {
  let first;
  for (const [name, messages] of Object.entries(errors)) {
    const slot =
      form.querySelector(`[data-errors="${CSS.escape(name)}"]`) ??
      form.querySelector('[data-errors="__all__"]');
    if (!slot) return complain(messages.join(" "));
    slot.closest(".step")?.setAttribute("open", "");
    slot.append(`${messages.join(" ")} `);
    const field = form.querySelector(`[name="${CSS.escape(name)}"]:not([type=hidden])`);
    field?.setAttribute("aria-invalid", "true");
    first ??= field ?? slot;
  }
  first?.scrollIntoView({ block: form.closest(".dock") ? "nearest" : "center" });
  first?.focus({ preventScroll: true });
}

// The same submission keeps its key until a moment after it is answered, so a retry or a double tap applies once.
const keys = new Map();
const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") {
    const changed = detail.triggeringEvent?.target;
    if (changed?.name) detail.headers["X-Changed"] = changed.name;
    return;
  }
  detail.path = detail.triggeringEvent?.submitter?.getAttribute("formaction") ?? detail.path;
  const fields = [...detail.formData].filter(([name]) => name !== "key" && name !== "csrfmiddlewaretoken");
  const signature = JSON.stringify([detail.path, fields]);
  if (!keys.has(signature)) keys.set(signature, newKey());
  detail.formData.set("key", keys.get(signature));
  detail.elt.signature = signature;
  clearErrors(detail.elt);
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr, elt, requestConfig } = event.detail;
  const { signature } = elt;
  if (requestConfig.verb === "post" && xhr.status < 500) setTimeout(() => keys.delete(signature), DOUBLE_TAP);
  if (xhr.status >= 400) {
    const isJson = xhr.getResponseHeader("Content-Type")?.includes("json");
    const explained = parse(xhr.response).querySelector("[data-reason]")?.textContent;
    const { errors, shown } = isJson ? JSON.parse(xhr.response) : {};
    placeErrors(elt, errors ?? { __all__: [explained ?? "That did not work. Try again."] });
    if (shown) elt.elements.shown.value = shown;
    if (page().dataset.socket) refresh();
  } else if (xhr.getResponseHeader("X-Done") !== null) {
    finish(elt, xhr);
  } else if (elt.dataset.redraws) {
    const form = document.getElementById(elt.dataset.redraws);
    const next = parse(xhr.response).getElementById(elt.dataset.redraws);
    if (form && next) redrawForm(form, next, xhr.asked);
  }
});

/** The server's picks replace the person's, but for those made since it was asked. */
function redrawForm(form, next, asked) {
  const now = new FormData(form);
  const touched = (name) => String(now.getAll(name)) !== String(asked.getAll(name));
  redraw(form, next, true);
  for (const control of form.elements) {
    if (!control.name || control.matches("button, [type=hidden]") || !touched(control.name)) continue;
    if (control.matches("[type=radio], [type=checkbox]"))
      control.checked = now.getAll(control.name).includes(control.value);
    else if (control.value !== now.get(control.name)) control.value = now.get(control.name);
  }
}

function finish(form, xhr) {
  const next = xhr.getResponseHeader("X-Done");
  show(...parse(xhr.response).body.children);
  if (dialog.contains(form)) dialog.close();
  form.closest(".menu")?.removeAttribute("open");
  if ("hold" in form.dataset) {
    form.dataset.hold = "";
    for (const box of form.querySelectorAll("textarea"))
      box.defaultValue = xhr.asked.get(box.name).replaceAll("\r\n", "\n");
  } else {
    form.reset();
  }
  if (next && new URL(next, location.href).pathname === location.pathname) go(next);
  else go();
}

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const form = detail.elt.closest("form");
  if (form) detail.xhr.asked = new FormData(form);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) =>
    placeErrors(detail.elt, {
      __all__: ["The server could not be reached. Try again: it will count only once."],
    }),
  );
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "dialog-body") return;
  for (const popover of document.querySelectorAll(":popover-open")) popover.hidePopover();
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
});

// What opened the dialog may be in a menu that has closed since.
document.addEventListener("click", ({ target }) => {
  if (target.closest('[hx-target="#dialog-body"]'))
    opener = target.closest(".menu")?.querySelector("summary");
});
dialog.addEventListener("close", () => opener?.focus({ preventScroll: true }));

dialog.addEventListener("click", (event) => {
  if (!event.target.closest("[data-close]")) return;
  event.preventDefault();
  dialog.close();
});
