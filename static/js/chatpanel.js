// The chat's panel: a sheet on a phone, and a column beside the page where there is room.
import { address, arrange, catchUp, chat, goBack, inOrder, show, take } from "./chat.js";
import { keepDraft } from "./drafts.js";
import { post } from "./outbox.js";
import { announce, notify, parse } from "./page.js";

const frame = document.getElementById("chat-frame");
const roomy = matchMedia("(min-width: 80rem)");
const hasKeys = matchMedia("(pointer: fine)");
const VOICE = `voice ${document.body.dataset.person} ${address("").pathname}`;
let panel, scroller, composer, building, stale, divider;
const part = (selector) => panel.querySelector(selector);

async function fetched(url, selector) {
  const response = await fetch(url, { cache: "no-store", headers: { "HX-Request": "true" } });
  const found = response.ok && parse(await response.text()).querySelector(selector);
  if (!found) throw new Error(response.statusText);
  return found;
}

// It scrolls from the bottom, where `scrollTop` is 0.
const isAtEnd = () => scroller.scrollTop > -40;
const toTheEnd = () => scroller.scrollTo(0, 0);

function ready(node, line) {
  const change = node.querySelector(".change");
  if (change) change.hidden = !composer || !(line.mine || "manages" in frame.dataset);
  if (composer && node.matches(".whisper") && !line.mine && node.dataset.author) {
    const reply = { type: "button", className: "button quiet reply", textContent: "Whisper back" };
    node.append(Object.assign(document.createElement("button"), reply));
  }
}

function draw() {
  if (!panel?.open) return;
  const [list, lines, wasAtEnd] = [part(".chat-lines"), inOrder(), isAtEnd()];
  const last = list.lastElementChild?.line;
  const anchor = !wasAtEnd && [...list.children].find((each) => each.getBoundingClientRect().top > 0);
  const top = anchor && anchor.getBoundingClientRect().top;
  arrange(list, lines, ready);
  const isFirstLook = divider === undefined;
  divider ??=
    chat.floor === Infinity
      ? undefined
      : (lines.find((each) => each.at > chat.read && !each.mine)?.key ?? "");
  for (const node of list.children) node.classList.toggle("first-unread", node.dataset.line === divider);
  part("[data-older]").hidden = !chat.older;
  part(".chat-start").hidden = chat.older || chat.floor === Infinity;
  if (isFirstLook && divider) return part(".first-unread").scrollIntoView({ block: "nearest" });
  if (wasAtEnd) return toTheEnd();
  if (anchor?.isConnected) scroller.scrollTop += anchor.getBoundingClientRect().top - top;
  if (lines.at(-1)?.at > last?.at) part("[data-newest]").hidden = false;
}

function fit(box) {
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + 2}px`;
}

/** Foes and members come and go. A pick that has gone stays, so that it is refused rather than changed. */
async function renewChoices() {
  if (!stale || !composer) return;
  stale = false;
  const next = await fetched(address("panel/"), "form.composer").catch(() => null);
  for (const select of next ? composer.querySelectorAll("select") : []) {
    const [picked] = select.selectedOptions;
    const options = [...next.elements[select.name].options];
    if (picked && !options.some(({ value }) => value === picked.value)) options.push(picked);
    const listed = (all) => [...all].map(({ value, text }) => value + text).join();
    if (listed(options) === listed(select.options)) continue;
    select.replaceChildren(...options);
    select.value = picked?.value;
  }
}

function complain(form, text) {
  form.querySelector(".errors").textContent = text;
}

function send(form, values, { done, failed }) {
  complain(form, "");
  post({
    path: form.action,
    values,
    time: performance.now(),
    repeats: true,
    sending() {},
    delayed: () =>
      complain(form, "The server could not be reached. This page keeps trying, and it will count once."),
    async answered(xhr) {
      notify("");
      const body = xhr.getResponseHeader("Content-Type")?.includes("json") ? JSON.parse(xhr.response) : {};
      const reason = body.errors
        ? Object.values(body.errors).join(" ")
        : parse(xhr.response).querySelector("[data-reason]")?.textContent;
      complain(form, body.key ? "" : (reason ?? "That did not work. Try again."));
      if (!body.key) return failed?.();
      await show([take(body)]);
      done();
    },
  });
}

/** The box is free for the next line at once, and gets this one back if it is refused. */
function say() {
  const [box, values] = [composer.elements.text, new FormData(composer)];
  const text = box.value;
  if (!text.trim()) return;
  const unsent = Object.assign(document.createElement("p"), { textContent: text });
  part(".unsent").append(unsent);
  box.value = "";
  fit(box);
  toTheEnd();
  send(composer, values, {
    done() {
      unsent.remove();
      keepDraft(composer);
    },
    failed() {
      unsent.remove();
      box.value = [text, box.value].filter(Boolean).join("\n");
      composer.elements.to.value = values.get("to"); // a whisper stays one
      fit(box);
      keepDraft(composer);
    },
  });
}

function stopChanging() {
  if (!part(".changing")) return;
  part(".changing").remove();
  composer.hidden = false;
  (hasKeys.matches ? composer.elements.text : scroller).focus();
}

async function startChanging(url) {
  const form = await fetched(url, "form").catch(() => null);
  if (!form) return complain(composer, "That line cannot be changed just now.");
  stopChanging();
  form.removeAttribute("method"); // so no draft of it is kept
  composer.hidden = true;
  panel.append(form);
  const box = form.elements.text;
  (box ?? form.querySelector("[data-cancel]")).focus();
  if (box) box.setSelectionRange(box.value.length, box.value.length);
  if (box) fit(box);
}

function click(event) {
  const hit = (selector) => event.target.closest(selector);
  if (event.target === panel || hit("[data-shut]")) panel.close();
  else if (hit("[data-older]")) goBack();
  else if (hit("[data-newest]")) toTheEnd();
  else if (hit(".reply")) {
    const author = composer.querySelector(`[data-person="${hit(".chat-line").dataset.author}"]`);
    if (!author) return complain(composer, "They have left the campaign.");
    author.selected = true;
    composer.elements.text.focus();
  } else if (hit(".change, [data-cancel]")) {
    event.preventDefault();
    hit(".change") ? startChanging(hit(".change").href) : stopChanging();
  }
}

function press(event) {
  const { key, target } = event;
  if (event.isComposing) return;
  if (key === "Escape") {
    event.preventDefault();
    part(".changing") ? stopChanging() : panel.close();
  } else if (key === "Enter" && !event.shiftKey && target.matches("textarea")) {
    event.preventDefault();
    target.form.requestSubmit();
  }
}

function submit(event) {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (form === composer) return say();
  const values = new FormData(form);
  if (submitter?.name) values.set(submitter.name, submitter.value);
  send(form, values, { done: () => form.isConnected && stopChanging() });
}

/** A phone's keyboard covers the window, and does not shrink it. */
function clearKeyboard() {
  const { height, offsetTop, scale } = visualViewport;
  panel.style.setProperty("--room", scale === 1 ? `${height}px` : "");
  panel.style.setProperty(
    "--covered",
    scale === 1 ? `${Math.max(0, innerHeight - height - offsetTop)}px` : "",
  );
}

async function build() {
  panel = await fetched(address("panel/"), "#chat-panel");
  frame.append(panel);
  [scroller, composer] = [part(".chat-scroll"), part("form.composer")];
  panel.addEventListener("click", click);
  panel.addEventListener("keydown", press);
  panel.addEventListener("submit", submit);
  panel.addEventListener("input", ({ target }) => target.matches("textarea") && fit(target));
  panel.addEventListener("close", () => panel.open || sessionStorage.removeItem("chatOpen"));
  scroller.addEventListener("scroll", () => isAtEnd() && (part("[data-newest]").hidden = true));
  for (const kind of ["resize", "scroll"]) visualViewport.addEventListener(kind, clearKeyboard);
  roomy.addEventListener("change", () => panel.close());
  document.addEventListener("chatted", draw);
  document.addEventListener("revised", () => (stale = true));
  chat.watched = () => panel.open;
  if (!composer) return;
  const { speaker, name } = composer.elements;
  if ([...speaker.options].some(({ value }) => value === localStorage[VOICE]))
    speaker.value = localStorage[VOICE];
  speaker.addEventListener("change", () => {
    localStorage[VOICE] = speaker.value;
    if (name) name.value = "";
    if (speaker.value === "name") name.focus();
  });
  for (const kind of ["focusin", "pointerenter"]) composer.addEventListener(kind, renewChoices);
  // Or a phone's keyboard would close at each line.
  composer.querySelector(".typing .button").addEventListener("mousedown", (event) => event.preventDefault());
  announce("redrawn"); // which brings back an unsent draft
}

async function open(focused) {
  try {
    await (building ??= build());
  } catch {
    building = null;
    return notify("No connection. This page will catch up by itself.");
  }
  if (panel.open) return;
  divider = undefined;
  if (roomy.matches) {
    panel.toggleAttribute("open", true);
    sessionStorage.chatOpen = "1";
  } else {
    panel.showModal();
  }
  if (focused) (hasKeys.matches && composer ? composer.elements.text : scroller).focus();
  if (composer) fit(composer.elements.text);
  renewChoices();
  toTheEnd();
  show();
  catchUp(true);
}

export const toggle = () => (panel?.open ? panel.close() : open(true));

/** The column stays open from page to page. */
export const reopen = () => roomy.matches && !document.getElementById("chat-so-far") && open(false);
