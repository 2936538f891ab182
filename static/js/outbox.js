// Taps go out one at a time, in order. Each has a key of its own, and is sent until it is answered.
import { notify } from "./page.js";

const DOUBLE_TAP = 250;
const BOUNCE = 90; // quicker than anyone counts on a button that is marked data-repeats
const NO_ANSWER = [502, 503, 504];

// htmx sends from here, since a tap outlives the form that a redraw takes away.
const outbox = Object.assign(document.createElement("div"), { hidden: true });
document.body.append(outbox);

const unanswered = new Set();
const latest = new Map(); // by what was sent
let queue = Promise.resolve();

const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");

/** What a form would send, less what differs between two drawings of it. */
const meaning = (path, values) =>
  JSON.stringify([path, [...values].filter(([name]) => name !== "key" && name !== "csrfmiddlewaretoken")]);

const showProgress = () => document.body.toggleAttribute("data-sending", unanswered.size > 0);

async function attempt({ path, values }) {
  let xhr;
  const keep = ({ detail }) => (xhr = detail.xhr);
  outbox.addEventListener("htmx:beforeOnLoad", keep);
  await htmx.ajax("POST", path, { source: outbox, values }).catch(() => {});
  outbox.removeEventListener("htmx:beforeOnLoad", keep);
  return xhr;
}

async function deliver(tap) {
  for (let pause = 250; unanswered.has(tap); pause = Math.min(4000, 2 * pause)) {
    tap.sending();
    const xhr = await attempt(tap);
    if (xhr && !NO_ANSWER.includes(xhr.status)) return xhr;
    notify("No connection. This page will catch up by itself.");
    tap.delayed(xhr);
    await new Promise((go) => setTimeout(go, pause));
  }
}

/** `tap` has a path, values, a time, whether it `repeats`, and what to do on `sending`, `delayed` and `answered`. */
export function post(tap) {
  const said = meaning(tap.path, tap.values);
  const before = latest.get(said);
  const since = before ? tap.time - before.time : Infinity;
  if (tap.repeats ? since < BOUNCE : since < DOUBLE_TAP || before?.busy) return;
  latest.set(said, tap);
  tap.busy = true;
  tap.values.set("key", newKey());
  unanswered.add(tap);
  showProgress();
  queue = queue
    .then(async () => {
      const xhr = await deliver(tap);
      unanswered.delete(tap);
      if (xhr?.getResponseHeader("HX-Redirect")) return; // it stays busy while the next page loads
      // It is over when the page shows it, which the next tap need not wait for.
      Promise.resolve(xhr && tap.answered(xhr)).finally(() => (tap.busy = false));
    })
    .catch(reportError)
    .then(showProgress);
}

addEventListener("pagehide", () => {
  for (const { path, values } of unanswered) navigator.sendBeacon(path, new URLSearchParams(values));
  unanswered.clear();
  latest.clear();
});
