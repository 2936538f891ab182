// Keeps the page in step: by pushes while the socket is open, and by polling while it is not.
import { watchForMoves } from "./moved.js";
import { announce, ended, enqueue, go, navigate, notify, page, pause, redraw, refresh, revision } from "./page.js";

const POLL = 2000;
const SILENCE = 35000; // the server speaks at least every 15 seconds
const PATIENCE = 1000; // for the push that shows one's own command
let socket,
  heard,
  retry = 0,
  failures = 0,
  connected = [];

const addressOf = (url) => (({ pathname, search }) => pathname + search)(new URL(url, location.href));
const isOpen = () => socket?.readyState === WebSocket.OPEN;

// Pushes are for the address that the server was last told. The page may still show an earlier one.
let serial = 0,
  watched,
  shown = addressOf(location.href);

function watch(url = location.href) {
  if (!isOpen()) return;
  const held = [...page().querySelectorAll("[data-fragment]")].map((each) => each.dataset.fragment);
  watched = addressOf(url);
  socket.send(JSON.stringify({ serial: ++serial, address: watched, revision: revision(), held }));
}

/** Before a command is sent: its push is to be for the address that the page will have after it. */
export function expect(url) {
  if ("pushed" in page().dataset && addressOf(url) !== watched) watch(url);
}

/** After a command is refused. */
export const stay = () => (watched === addressOf(location.href) ? refresh() : go());

/** After a command is done: moves to that address, at that revision, with no request if a push will do. */
export function arrive(url, wanted) {
  const address = addressOf(url);
  const isThere = () => shown === address && revision() >= wanted;
  return enqueue(async () => {
    const deadline = Date.now() + ("pushed" in page().dataset && isOpen() && watched === address) * PATIENCE;
    while (!isThere() && Date.now() < deadline) await pause(10);
    if (!isThere() || !("pushed" in page().dataset)) return navigate(url);
    history.replaceState(null, "", address + location.hash);
    await pause();
    announce("navigated");
  });
}

function showConnected() {
  for (const member of document.querySelectorAll("[data-member]")) {
    member.toggleAttribute("data-connected", connected.includes(Number(member.dataset.member)));
  }
}

/** The CSP forbids parsing a style that a script has set. */
function unstyled(element) {
  const copy = document.createElement("div");
  if (element) copy.append(element.cloneNode(true));
  for (const each of copy.querySelectorAll("[style]")) each.removeAttribute("style");
  return copy.innerHTML;
}

/** In its place, since a map's fragments are SVG. */
function parseFor(old, html) {
  const range = document.createRange();
  range.selectNode(old);
  const ready = html
    .replaceAll('token" value="-"', `token" value="${page().dataset.csrf}"`)
    .replace(/<!--held (\S+)-->/g, (_, id) => unstyled(document.getElementById(id)));
  return range.createContextualFragment(ready).firstElementChild;
}

function receive(message) {
  if (message.ended) return go();
  if (message.connected) {
    connected = message.connected;
    showConnected();
  }
  for (const detail of message.events ?? []) document.dispatchEvent(new CustomEvent(detail.kind, { detail }));
  if (message.serial !== serial) return;
  if (!message.fragments || message.edits > Number(page().dataset.edits)) return refresh();
  const pairs = Object.entries(message.fragments)
    .map(([id, html]) => [document.getElementById(id), html])
    .filter(([old]) => old)
    .map(([old, html]) => [old, parseFor(old, html)]);
  page().dataset.revision = message.revision;
  shown = watched;
  if (pairs.length) {
    watchForMoves("sending" in document.body.dataset);
    document.getElementById("messages")?.remove();
    redraw(pairs);
    setTimeout(announce, 0, "settled");
  }
  announce("revised");
  announce("pushed");
}

function connect() {
  const url = new URL(page().dataset.socket, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const own = (socket = new WebSocket(url));
  heard = Date.now();
  own.onopen = () => {
    failures = 0;
    document.body.dataset.live = "pushed";
    watch();
  };
  own.onmessage = (event) => {
    heard = Date.now();
    receive(JSON.parse(event.data));
  };
  own.onclose = () => socket === own && hangUp();
}

function hangUp() {
  const old = socket;
  socket = null;
  old?.close();
  document.body.dataset.live = "polled";
  retry = Date.now() + Math.min(30000, 500 * 2 ** failures++);
}

function tick() {
  if (ended) return socket && hangUp();
  if (socket && Date.now() - heard > SILENCE) hangUp();
  if (!document.hidden && (!isOpen() || document.querySelector("#connection:not(:empty)"))) refresh();
  if (!socket && Date.now() >= retry) connect();
}

if (page().dataset.socket) {
  connect();
  setInterval(tick, POLL);
  document.addEventListener("redrawn", showConnected);
  document.addEventListener("fetched", () => {
    shown = addressOf(location.href);
    watch();
  });
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("pageshow", (event) => event.persisted && refresh());
  addEventListener("offline", () => {
    notify("No connection. This page will catch up by itself.");
    hangUp();
  });
  addEventListener("online", () => {
    retry = failures = 0;
    tick();
  });
}
