// Words how long the table has waited, calls its viewer to their turn, and tells the server that they are here.
import { page, refresh, script } from "./page.js";

const MINUTE = 60000;
const LIVE = 5; // minutes; a shorter wait is just play
const WATCHING = 15 * MINUTE; // after a touch, so that a forgotten screen does not stand in for its owner
const UNITS = [
  ["day", 1440, 2850], // its minutes, and from how many on it is used
  ["hour", 60, 55],
  ["minute", 1, -Infinity],
];
const call = () => document.getElementById("call")?.dataset;
const holder = () => document.getElementById("missed");
const isBehind = () => document.hidden || !document.hasFocus();
const title = document.title;
let called = call()?.call;
let touched = Date.now();

function wordTimes() {
  for (const each of document.querySelectorAll("[data-since], [data-deadline]")) {
    const { since, deadline } = each.dataset;
    const minutes = (since ? Date.now() - 1000 * since : 1000 * deadline - Date.now()) / MINUTE;
    const [unit, length] = UNITS.find(([, , from]) => minutes >= from);
    const count = Math.round(minutes / length);
    const span = count > 1 ? `${count} ${unit}s` : unit === "hour" ? "an hour" : "a minute";
    const [waited, left, over] = each.closest("#waiting")
      ? [`It has been ${span}.`, `The computer takes over in ${span}.`, "Time is up."]
      : [span, `computer in ${span}`, "time is up"];
    const words = deadline ? (minutes > 0 ? left : over) : minutes < LIVE ? "" : waited;
    if (each.textContent !== words) each.textContent = words;
  }
}

function showCall() {
  const [was, now] = [called, (called = call()?.call)];
  document.title = now && isBehind() ? `${now} · ${title}` : title;
  if (now !== was && wishes()) script("alerts").then((alerts) => alerts.raise(now, call()?.table));
}

function wishes() {
  try {
    return localStorage["guidepost:alerts"];
  } catch {
    return ""; // no storage, so none were made
  }
}

// When this tab last said that someone is here. It is forgotten while there is something to show them.
let said = 0;
function remember(when) {
  try {
    sessionStorage[call().here] = when;
  } catch {
    // Then each page says so once.
  }
}

async function sayHere(body = {}) {
  said = Date.now();
  const form = new URLSearchParams({ ...body, csrfmiddlewaretoken: page().dataset.csrf });
  const response = await fetch(call().here, { method: "POST", body: form }).catch(() => null);
  if (!response?.ok || response.redirected || !holder()) return;
  const html = await response.text();
  remember(html ? 0 : said);
  if (html && !holder().firstChild) holder().innerHTML = html;
  wordTimes();
}

function beHere() {
  const now = Date.now();
  if (call() && !document.hidden && now - touched < WATCHING && now - said > MINUTE) sayHere();
}

function touch() {
  touched = Date.now();
  beHere();
}

document.addEventListener("click", ({ target }) => {
  if (!(holder()?.firstChild && target.closest("#missed button, #dock .button, #map"))) return;
  if (target.closest("#missed")) document.querySelector("main").focus({ preventScroll: true });
  holder().replaceChildren();
  sayHere({ dismiss: "" });
});
document.addEventListener("redrawn", () => [wordTimes(), showCall()]);
document.addEventListener("visibilitychange", () => [wordTimes(), showCall(), touch()]);
for (const kind of ["click", "keydown", "wheel"]) document.addEventListener(kind, touch, { passive: true });
for (const kind of ["focus", "blur"]) addEventListener(kind, showCall);
setInterval(() => {
  wordTimes();
  beHere();
  if (call() && document.hidden && document.body.dataset.live !== "pushed") refresh(); // else it never polls
}, MINUTE / 2);

try {
  said = Number(sessionStorage[call()?.here] ?? 0);
} catch {
  // As in `remember`.
}
if (wishes()) script("alerts");
wordTimes();
showCall();
beHere();
