// What is typed in a form with a text box stays on this device until it is saved or discarded,
// or its writer signs out.
const PREFIX = "draft 1 ";
const { person } = document.body.dataset;
const own = `${PREFIX}${person} `;
// These say what the writer started from. A draft brings its own back, so that it merges as it would have.
const BASES = ["seen", "base", "shown"];
const PASSING = ["csrfmiddlewaretoken", "key", "next"];
const met = new WeakSet();
let unkept = false;

/** A browser may forbid storage, or have no more room. */
function safely(job) {
  try {
    return job();
  } catch {
    unkept = true;
  }
}

const isDrafted = (form) => person && form?.matches("[method=post]") && form.querySelector("textarea");
const fieldsOf = (form) =>
  [...form.elements].filter(
    (each) =>
      each.name && !PASSING.includes(each.name) && !each.matches("button, [type=file], [type=password]"),
  );

function nameOf(form) {
  const subject = fieldsOf(form).filter(({ type, name }) => type === "hidden" && !BASES.includes(name));
  const about = form.matches(".command-form") ? subject.map(({ value }) => value) : [];
  return own + [new URL(form.action).pathname, ...about].join(" ");
}

const isTyped = (form) =>
  form.refused ||
  [...form.querySelectorAll("textarea, [type=text]")].some((box) => box.value !== box.defaultValue);

function forget(form) {
  form.querySelector(".draft")?.remove();
  safely(() => localStorage.removeItem(nameOf(form)));
}

export function keepDraft(form) {
  if (!isDrafted(form)) return;
  if (!isTyped(form)) return forget(form);
  const fields = fieldsOf(form).filter(
    (each) => each.checked || !each.matches("[type=radio], [type=checkbox]"),
  );
  const values = new URLSearchParams(fields.map(({ name, value }) => [name, value]));
  safely(() => localStorage.setItem(nameOf(form), values));
}

function restore(form, draft) {
  const fields = fieldsOf(form);
  const bases = fields.filter(({ name }) => BASES.includes(name)).map((field) => [field, field.value]);
  const startAfresh = () => {
    form.reset();
    for (const [field, value] of bases) field.value = value;
    forget(form);
  };
  for (const field of fields) {
    if (field.matches("[type=radio], [type=checkbox]"))
      field.checked = draft.getAll(field.name).includes(field.value);
    else if (draft.has(field.name)) field.value = draft.get(field.name);
  }
  if (!isTyped(form)) return startAfresh(); // it was saved after all
  const notice = document.getElementById("draft-notice").content.firstElementChild.cloneNode(true);
  notice.querySelector("button").onclick = () => {
    startAfresh();
    form.querySelector("textarea").focus();
  };
  form.prepend(notice);
  form.closest("details")?.setAttribute("open", "");
}

/** `answered` names the draft that the server has just sent back unsaved, as a preview or with an error. */
function meetForms(answered) {
  for (const form of [...document.forms].filter((each) => isDrafted(each) && !met.has(each))) {
    met.add(form);
    const draft = safely(() => localStorage.getItem(nameOf(form)));
    if (nameOf(form) === answered || form.dataset.hold === "always") {
      form.refused = true;
      keepDraft(form);
    } else if (draft) {
      restore(form, new URLSearchParams(draft));
    }
  }
}

function arrive() {
  const [name, from] = JSON.parse(sessionStorage.getItem("sent") ?? "[]");
  sessionStorage.removeItem("sent");
  const [{ redirectCount } = {}] = performance.getEntriesByType("navigation");
  const sent = document.referrer === from ? name : undefined;
  if (person && sent && redirectCount) localStorage.removeItem(sent);
  // An error page does not know who reads it, and a sign-in that has run out may be renewed.
  if (person === undefined || (!person && new URLSearchParams(location.search).has("next"))) return;
  for (const each of Object.keys(localStorage))
    if (each.startsWith(PREFIX) && !each.startsWith(own)) localStorage.removeItem(each);
  return redirectCount ? undefined : sent;
}

meetForms(safely(arrive));
for (const kind of ["redrawn", "htmx:afterSwap"]) document.addEventListener(kind, () => meetForms());
for (const kind of ["input", "change"])
  document.addEventListener(kind, ({ target }) => keepDraft(target.form));

let leaving = false;
document.addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || !isDrafted(form)) return;
  leaving = true;
  safely(() => sessionStorage.setItem("sent", JSON.stringify([nameOf(form), location.href.split("#")[0]])));
});

document.addEventListener("click", (event) => {
  const form = event.target.closest("[data-discards]")?.closest("form");
  if (!form) return;
  if (isTyped(form) && !confirm("Discard what you have typed?")) return event.preventDefault();
  leaving = true;
  forget(form);
});

addEventListener("beforeunload", (event) => {
  const typed = [...document.forms].some((form) => isDrafted(form) && isTyped(form));
  if (unkept && typed && !leaving) event.preventDefault();
});
