// Keeps the page in step: by pushes while the socket is open, and by polling while it is not.
import { ended, go, holdShared, notify, page, parse, redraw, refresh, revision } from "./page.js";

const POLL = 2000;
const SILENCE = 35000; // the server speaks at least every 15 seconds
let socket,
  heard,
  retry = 0,
  failures = 0,
  latest = 0,
  connected = [];

function showConnected() {
  for (const member of document.querySelectorAll("[data-member]")) {
    member.toggleAttribute("data-connected", connected.includes(Number(member.dataset.member)));
  }
}

function receive(message) {
  if (message.ended) return go();
  if (message.connected) {
    connected = message.connected;
    return showConnected();
  }
  if (!(message.revision > revision())) return;
  latest = Math.max(latest, message.revision);
  if (!message.html) return refresh();
  const pushed = parse(message.html);
  // A stub stands for a piece that has not changed. If this page lacks one, it has missed something.
  for (const stub of pushed.querySelectorAll("[data-stub]")) {
    const known = document.querySelector(`[data-piece="${stub.dataset.stub}"]`);
    if (!known) return refresh();
    stub.replaceWith(known.cloneNode(true));
  }
  for (const part of pushed.querySelectorAll("[data-shared]")) {
    const old = document.getElementById(part.id);
    if (old) redraw(old, part);
  }
  holdShared(message.revision);
  // The private part is fetched only if something that it rests on has changed.
  const mine = JSON.parse(page().dataset.cues || "null");
  if (mine && Object.entries(mine).every(([key, cue]) => message.cues[key] === cue)) {
    page().dataset.revision = message.revision;
    document.dispatchEvent(new Event("revised"));
  } else if (!("sending" in document.body.dataset)) {
    refresh(); // a command of this page's own does that when it is answered
  }
}

function connect() {
  const url = new URL(page().dataset.socket, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const own = (socket = new WebSocket(url));
  own.path = page().dataset.socket;
  heard = Date.now();
  own.onopen = () => {
    failures = 0;
    document.body.dataset.live = "pushed";
    refresh();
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
  if (socket && (Date.now() - heard > SILENCE || socket.path !== page().dataset.socket)) hangUp();
  if (
    socket?.readyState !== WebSocket.OPEN ||
    latest > revision() ||
    document.querySelector("#connection:not(:empty)")
  ) {
    if (!document.hidden) refresh();
  }
  if (!socket && Date.now() >= retry) connect();
}

if (page().dataset.socket) {
  connect();
  setInterval(tick, POLL);
  document.addEventListener("redrawn", showConnected);
  document.addEventListener("fetched", () => {
    if (latest > revision()) refresh(); // a push overtook that answer
    latest = 0;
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
