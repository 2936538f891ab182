// Commands sent by htmx: their errors, their results, and the dialog that holds their forms.
import { keepDraft } from "./drafts.js";
import { arrive, expect, stay } from "./live.js";
import { watchForMoves } from "./moved.js";
import { post } from "./outbox.js";
import { page, parse, redraw } from "./page.js";

const dialog = document.getElementById("dialog");
const toast = document.getElementById("toast");
let fade, opener, tapped;

function show(...nodes) {
  // A page with a log announces results there, and nothing should be said twice.
  const said = document.querySelector("[role=log]") && !nodes[0]?.classList?.contains("errors");
  toast.setAttribute("aria-live", said ? "off" : "polite");
  toast.classList.toggle("at-table", Boolean(document.querySelector("main.table")));
  toast.replaceChildren(...nodes);
  clearTimeout(fade);
  fade = setTimeout(() => toast.replaceChildren(), Math.min(12000, 3000 + 50 * toast.textContent.length));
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

const reasonIn = (xhr) => parse(xhr.response).querySelector("[data-reason]")?.textContent;

function refuse(form, xhr) {
  const isJson = xhr.getResponseHeader("Content-Type")?.includes("json");
  const { errors, shown } = isJson ? JSON.parse(xhr.response) : {};
  placeErrors(form, errors ?? { __all__: [reasonIn(xhr) ?? "That did not work. Try again."] });
  if (shown) form.elements.shown.value = shown;
  if (page().dataset.socket) stay();
}

/** A command may change what this page has picked, but leads to no other page. */
const after = (next) =>
  next && new URL(next, location.href).pathname === location.pathname ? next : location.href;

// A click's time is the finger's, however late a busy phone gets round to it.
document.addEventListener("click", ({ timeStamp }) => (tapped = timeStamp), true);

document.addEventListener("htmx:configRequest", (event) => {
  const { elt: form, verb, path, formData: values, headers, triggeringEvent: cause } = event.detail;
  if (verb !== "post") {
    if (cause?.target?.name) headers["X-Changed"] = cause.target.name;
    if (cause?.submitter?.name) values.set(cause.submitter.name, cause.submitter.value); // htmx misses some
  } else if (cause) {
    event.preventDefault(); // the outbox sends it
    const button = cause.submitter;
    post({
      path: button?.getAttribute("formaction") ?? path,
      values,
      time: button ? tapped : cause.timeStamp,
      repeats: button?.hasAttribute("data-repeats"),
      sending: () => expect(after(values.get("next"))),
      delayed(xhr) {
        clearErrors(form);
        const reason = (xhr && reasonIn(xhr)) ?? "The server could not be reached.";
        placeErrors(form, { __all__: [`${reason} This page keeps trying, and it will count once.`] });
      },
      answered(xhr) {
        clearErrors(form);
        if (xhr.status >= 400) refuse(form, xhr);
        else if (xhr.getResponseHeader("X-Done") !== null) return finish(form, xhr, values, button);
      },
    });
  }
});

document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, elt, requestConfig } }) => {
  if (requestConfig.verb === "post") return;
  if (xhr.status >= 400) {
    refuse(elt, xhr);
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
  const draft = form.querySelector(".draft");
  redraw([[form, next]], true);
  if (draft) form.prepend(draft);
  for (const control of form.elements) {
    if (!control.name || control.matches("button, [type=hidden]") || !touched(control.name)) continue;
    if (control.matches("[type=radio], [type=checkbox]"))
      control.checked = now.getAll(control.name).includes(control.value);
    else if (control.value !== now.get(control.name)) control.value = now.get(control.name);
  }
}

function finish(form, xhr, sent, button) {
  const again = button?.hasAttribute("data-again") && form.querySelector("[data-so-far]");
  const result = parse(xhr.response).body;
  // At a fight's own table, the log says what happened.
  const fight = xhr.getResponseHeader("X-Fight");
  const logged = fight && location.pathname.includes(fight) && document.getElementById("latest");
  if (again) {
    again.append(...result.children);
    dialog.scrollTop = 0;
  } else {
    show(...(logged ? result.querySelectorAll(".said") : result.children));
  }
  watchForMoves(true);
  if (dialog.contains(form) && !again) dialog.close();
  form.closest(".menu")?.removeAttribute("open");
  form.refused = false;
  if ("hold" in form.dataset) {
    form.dataset.hold = "";
    form.elements.seen.value = xhr.getResponseHeader("X-Seen");
    for (const box of form.querySelectorAll("textarea"))
      box.defaultValue = sent.get(box.name).replaceAll("\r\n", "\n");
  } else {
    form.reset();
  }
  keepDraft(form); // or what was typed while it was being saved
  return arrive(after(xhr.getResponseHeader("X-Done")), Number(xhr.getResponseHeader("X-Revision")));
}

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const form = detail.elt.closest("form");
  if (form) detail.xhr.asked = new FormData(form);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.requestConfig.verb !== "post") complain("The server could not be reached. Try again.");
  });
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "dialog-body") return;
  watchForMoves(true);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
});

// What opened the dialog may be in a menu that has closed since.
document.addEventListener("click", ({ target }) => {
  if (target.closest('[hx-target="#dialog-body"]'))
    opener = target.closest(".menu")?.querySelector("summary");
});
dialog.addEventListener("close", () => opener?.focus({ preventScroll: true }));

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-tick-all]")) return;
  const boxes = [...target.closest("fieldset").querySelectorAll("[type=checkbox]:enabled")];
  const ticked = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = ticked;
  boxes[0]?.dispatchEvent(new Event("change", { bubbles: true }));
});

// A preview that is left open follows the table, unless the news may be of its own command.
document.addEventListener("revised", () => {
  const preview = document.querySelector(":is(dialog[open], main) .command-form #preview");
  if (preview && !document.body.hasAttribute("data-sending")) htmx.trigger(preview, "stale");
});

dialog.addEventListener("click", (event) => {
  if (!event.target.closest("[data-close]")) return;
  event.preventDefault();
  dialog.close();
});
