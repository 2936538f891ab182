// Keeps this page's lines of chat up to date, and shows them: as a count, in the log, and as they come.
import { announce, ended, go, page, script } from "./page.js";

const POLL = 3000;
const MOST_SHOWN = 20; // as in campaigns/templatetags/chat.py
const IN_LOG = 30;
const frame = document.getElementById("chat-frame");
const has = (name) => name in frame.dataset;
const besideTheMap = matchMedia("(min-width: 62rem)");
const log = () => document.querySelector("#log .log");

export const address = (rest) => new URL(`../${rest}`, new URL(frame.dataset.lines, location.href));
/** `lines` are by key, and hold all since `floor`, a time. `read` and `cursor` are times too. */
export const chat = { lines: new Map(), floor: Infinity, older: false, read: Infinity, watched: () => false };
let cursor = Number(frame.dataset.cursor);

const styled = new Promise((onload) => {
  const link = { rel: "stylesheet", href: frame.dataset.styles, onload, onerror: onload };
  document.head.append(Object.assign(document.createElement("link"), link));
});

export const inOrder = () =>
  [...chat.lines.values()].filter((line) => line.node && line.at >= chat.floor).sort((a, b) => a.at - b.at);

function parse(html) {
  const slot = document.createElement("template");
  slot.innerHTML = html;
  const node = slot.content.firstElementChild;
  const time = node?.querySelector("time");
  if (time) {
    const when = new Date(time.dateTime);
    const day = when.toDateString() === new Date().toDateString() ? {} : { dateStyle: "medium" };
    time.textContent = when.toLocaleString([], { timeStyle: "short", ...day });
    time.removeAttribute("datetime"); // or each redraw would word it again
  }
  return node;
}

/** Lines come by several ways, in any order, and more than once. */
export function take({ key, cursor, at, html }) {
  const known = chat.lines.get(key);
  if (known?.cursor >= cursor) return;
  const node = parse(html);
  const mine = Boolean(node?.dataset.author) && node.dataset.author === document.body.dataset.person;
  const line = { key, cursor, at, node, mine, isNew: !known && at === cursor };
  chat.lines.set(key, line);
  return line;
}

/** Gives a list a copy of each line, and moves only what is out of place, since a reader hears each move. */
export function arrange(list, wanted, ready = () => {}) {
  const copies = new Map(
    [...list.querySelectorAll(":scope > [data-guest]")].map((each) => [each.line, each]),
  );
  for (const [line, copy] of copies) if (!wanted.includes(line)) copy.remove();
  let place = list.firstElementChild;
  for (const each of wanted) {
    let node = each.node ? copies.get(each) : each;
    if (!node) {
      node = Object.assign(each.node.cloneNode(true), { line: each });
      node.toggleAttribute("data-guest", true);
      ready(node, each);
    }
    if (node === place) place = place.nextElementSibling;
    else list.insertBefore(node, place);
  }
}

function fillLog() {
  if (!log()) return;
  const steps = [...log().querySelectorAll(":scope > [data-when]")];
  const timeOf = (each) => each.at ?? Number(each.dataset.when);
  const since = steps.length ? timeOf(steps.at(-1)) : 0;
  const lines = inOrder().filter((line) => line.at > since);
  const all = [...steps, ...lines.slice(-IN_LOG)];
  arrange(
    log(),
    all.sort((a, b) => timeOf(b) - timeOf(a)),
  );
}

const unread = () =>
  [...chat.lines.values()].filter(
    (line) => line.at > chat.read && line.node && !line.mine && !("deleted" in line.node.dataset),
  );

let reporting;
function report() {
  if (!reporting) return;
  reporting = clearTimeout(reporting);
  const values = { cursor: chat.read, csrfmiddlewaretoken: page().dataset.csrf };
  navigator.sendBeacon(address("read/"), new URLSearchParams(values));
}

function count(fresh) {
  const badge = document.getElementById("unread");
  if (!badge || chat.read === Infinity) return;
  const inTheLog = log() && besideTheMap.matches && unread().every((line) => fresh.includes(line));
  if (unread().length && !document.hidden && (chat.watched() || inTheLog)) {
    chat.read = Math.max(...unread().map((line) => line.at));
    reporting ??= setTimeout(report, fresh.length ? 3000 : 0);
  }
  const { length } = unread();
  badge.textContent = length > MOST_SHOWN ? `${MOST_SHOWN}+` : length || "";
  if (length)
    badge.append(Object.assign(document.createElement("span"), { className: "sr", textContent: " unread" }));
}

// Where neither the log nor the panel is in sight, a line shows for a moment.
const heard = Object.assign(document.createElement("ol"), { id: "chat-heard" });
const LINGER = has("screen") ? 30000 : 5000;
const passing = new Set();
frame.append(heard);

function showPassing(fresh) {
  const isSeen =
    !has("screen") &&
    (chat.watched() || document.getElementById("chat-page") || (log() && besideTheMap.matches));
  if (isSeen) passing.clear();
  for (const { key, mine } of isSeen ? [] : fresh) {
    if (mine) continue;
    passing.add(key);
    setTimeout(() => passing.delete(key) && showPassing([]), LINGER);
  }
  heard.ariaHidden = Boolean(log()); // which announces it
  heard.ariaLive = "polite";
  const lines = [...passing].map((key) => chat.lines.get(key)).filter((line) => line?.node);
  arrange(heard, lines.slice(has("screen") ? -3 : -1));
}

export async function show(changed = []) {
  await styled;
  const fresh = changed.filter((line) => line?.isNew);
  fillLog();
  announce("chatted");
  count(fresh);
  showPassing(fresh);
  if (changed.some(Boolean) && document.getElementById("chat-page")) go();
}

async function ask(query) {
  const options = { cache: "no-store", signal: AbortSignal.timeout(10000) };
  const response = await fetch(`${frame.dataset.lines}?${new URLSearchParams(query)}`, options);
  if (!response.ok || response.redirected) throw new Error(response.statusText);
  const body = await response.json();
  chat.read = Math.max(body.read, chat.read === Infinity ? 0 : chat.read);
  if (!query.before) cursor = body.cursor;
  if (!("older" in body)) return show(body.lines.map(take));
  // A page of lines as they stand. It tells of no deletions, so it replaces all that is not newer.
  if (!query.before)
    for (const line of chat.lines.values()) if (line.cursor <= cursor) chat.lines.delete(line.key);
  body.lines.forEach(take);
  chat.older = body.older;
  chat.floor = body.older ? body.lines.at(-1).at : 0;
  const recent = has("screen") ? inOrder().filter((line) => Date.now() - line.at / 1000 < LINGER) : [];
  return show(recent);
}

let queue = Promise.resolve();
let waiting = 0;
let behind = false; // a request has failed
const inTurn = (query) => {
  waiting++;
  return (queue = queue
    .then(() => ended || ask(query()))
    .then(
      () => (behind = false),
      () => (behind = true),
    )
    .then(() => waiting--));
};

/** The latest lines are fetched only once something is to show them. */
export const catchUp = (whole = log() || has("screen") || frame.dataset.unread || chat.watched()) =>
  inTurn(() => (whole && chat.floor === Infinity ? {} : { after: cursor }));

export const goBack = () => inTurn(() => ({ before: inOrder()[0]?.key ?? "" }));

export const toggle = () => script("chatpanel").then((panel) => panel.toggle());

document.addEventListener("chat", ({ detail }) => show([take(detail)]));
document.addEventListener("redrawn", () =>
  log() && chat.floor === Infinity && !waiting ? catchUp() : styled.then(fillLog),
);
document.addEventListener("visibilitychange", () => (document.hidden ? report() : catchUp()));
addEventListener("pagehide", report);
const isPushed = () => document.body.dataset.live === "pushed";
new MutationObserver(() => isPushed() && catchUp()).observe(document.body, {
  attributeFilter: ["data-live"],
});
setInterval(() => document.hidden || waiting || (isPushed() && !behind) || catchUp(), POLL);
catchUp();
if (sessionStorage.chatOpen && !has("screen")) script("chatpanel").then((panel) => panel.reopen());
