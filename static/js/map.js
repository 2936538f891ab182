// The map by touch, mouse and keyboard. The server works out what a tapped square means.
import { amend, go, script } from "./page.js";
import { letGo, stretch, zoomBy } from "./viewport.js";

export const map = () => document.getElementById("map");
export const picked = () => document.getElementById("map-over")?.dataset.actor;
const pointers = new Map();
let drag = null,
  drawing,
  tool,
  held,
  byFinger;

// The code for drawing, pointing and the keyboard comes when it is wanted.
const isDrawing = () => ["paint", "picture"].includes(map()?.dataset.mode);
export const pen = () => tool ?? (isDrawing() ? drawing : null);
export const takeUp = (next) => (tool = next);
export const pings = () => script("pings");
async function fetchPen() {
  if (isDrawing()) drawing ??= await script("drawing");
}
document.addEventListener("redrawn", fetchPen);
fetchPen();

const pointAt = ({ clientX, clientY }) =>
  new DOMPoint(clientX, clientY).matrixTransform(map().getScreenCTM().inverse());

export function squareAt({ x, y }) {
  const inside = x >= 0 && y >= 0 && x < map().dataset.width && y < map().dataset.height;
  return inside ? `${Math.floor(x)},${Math.floor(y)}` : null;
}

/** The doors within `reach` of a point, nearest first. A door's id is its two ends, in hundredths. */
export function doorsNear({ x, y }, reach) {
  const gap = (door) => {
    const [ax, ay, bx, by] = door.dataset.edge.split("_").map((each) => each / 100);
    const [dx, dy] = [bx - ax, by - ay];
    const along = Math.min(0.9, Math.max(0.1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)));
    return Math.hypot(ax + along * dx - x, ay + along * dy - y);
  };
  return [...map().querySelectorAll("[data-edge]")]
    .filter((d) => gap(d) < reach)
    .sort((a, b) => gap(a) - gap(b));
}

export function send(values) {
  const form = document.querySelector("form.map-command");
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  form.requestSubmit();
}

/** Shows a shape until the gesture ends. */
export function sketch(d = "", kind = "stroke") {
  const path = document.createElementNS(map().namespaceURI, "path");
  path.setAttribute("d", d);
  path.setAttribute("class", kind);
  document.getElementById("map-stroke").replaceChildren(path);
}

const tokenAt = (square) => [...map().querySelectorAll(`.token[data-at="${square}"]`)].pop()?.dataset.id;

export function tap(square, door) {
  const { mode } = map().dataset;
  if (mode === "place" && picked() && !tokenAt(square)) send({ target: picked(), to: square });
  else if (mode === "walk") send({ to: square, door: door?.dataset.edge ?? "" });
  else if (mode !== "watch" && mode !== "look") return amend({ square, doorway: door?.dataset.edge });
}

const hasTurn = (id) => document.querySelector(`#figure-${id} .turn.open`);

/** A finger drags tokens only while they are being placed, as it must also pan the map. */
function liftedBy({ pointerType }, id) {
  const { mode } = map().dataset;
  if (mode === "place") return id;
  if (mode || pointerType !== "mouse" || !id) return null;
  return document.querySelector("form.map-command") || (id === picked() && hasTurn(id)) ? id : null;
}

/** On its own turn a token's drop is a tap there, which drafts a move or an attack. Else it is just placed. */
function drop(id, square) {
  if (!map().dataset.mode && hasTurn(id)) go(`?by=${id}&square=${square}`);
  else send({ target: id, to: square });
}

function pinch() {
  const [a, b] = pointers.values();
  const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  return { spread, clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
}

const pan = (from, to) => map().parentElement.scrollBy(from.clientX - to.clientX, from.clientY - to.clientY);

function endDrag() {
  clearTimeout(held);
  letGo();
  drag = null;
  pen()?.lift();
  if (map()) sketch();
}

/** The press ends here, so it is neither a tap nor a drag. With Shift, the Guide brings everyone. */
function pressedLong() {
  const square = map()?.dataset.point && !drag.moved && squareAt(drag.point);
  if (!square) return;
  const brings = drag.start.shiftKey && "brings" in map().dataset;
  endDrag();
  pings().then((code) => code.send(square, brings));
}

document.addEventListener("pointerdown", (event) => {
  byFinger = event.pointerType !== "mouse" && event.target.closest("#map");
  if (!event.target.closest("#map") || (event.button && !pen())) return;
  clearTimeout(held);
  pointers.set(event.pointerId, event);
  if (pointers.size > 1) return endDrag();
  const point = pointAt(event);
  // While drawing, the other buttons pan.
  const draws = !event.button && pen();
  drag = { start: event, point, draws, token: !tool && liftedBy(event, tokenAt(squareAt(point))) };
  if (draws) draws.down(point);
  else if (!pen()) held = setTimeout(pressedLong, getComputedStyle(map()).getPropertyValue("--long-press"));
});

document.addEventListener("contextmenu", (event) => (byFinger ? event.preventDefault() : clearTimeout(held)));

document.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  const before = pointers.size === 2 && pinch();
  pointers.set(event.pointerId, event);
  if (before) {
    pan(before, pinch());
    return stretch(pinch().spread / before.spread, pinch());
  }
  if (!drag) return;
  drag.moved ||= Math.hypot(event.clientX - drag.start.clientX, event.clientY - drag.start.clientY) > 8;
  const square = squareAt(pointAt(event));
  if (drag.draws) drag.moved && drag.draws.move(pointAt(event));
  else if (drag.token) sketch(square ? `M${square}h1v1h-1z` : "");
  else if (drag.moved) pan(last, event);
});

document.addEventListener("pointerup", (event) => {
  letGo();
  if (!pointers.delete(event.pointerId) || !drag) return;
  const { draws, token, moved, point } = drag;
  const [square, end] = [point, pointAt(event)].map(squareAt);
  if (draws) draws.up();
  endDrag();
  if (token && end && end !== square) drop(token, end);
  else if (!moved && square && !draws && !pen()) tap(square, doorsNear(point, 0.27)[0]);
});

document.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && endDrag());

document.addEventListener(
  "wheel",
  (event) => {
    if (!event.ctrlKey || !event.target.closest?.("#map")) return;
    event.preventDefault();
    zoomBy(event.deltaY < 0 ? 1.15 : 1 / 1.15, event);
  },
  { passive: false },
);

document.addEventListener("click", ({ target, detail }) => {
  const name = target.closest("[data-tool]")?.dataset.tool;
  if (name) script("pointing").then((code) => code.toggle(name, !detail));
  const factor = target.closest("[data-zoom]")?.dataset.zoom;
  if (factor) zoomBy(Number(factor));
});

const keyboard = () => script("cursor");
document.addEventListener(
  "focusin",
  ({ target }) => target.id === "map" && keyboard().then((k) => k.focus()),
);
document.addEventListener("keydown", (event) => {
  const isOurs = /^(Arrow|Enter|Escape|[ +=xX-])/.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (event.target.id !== "map" || !isOurs) return;
  event.preventDefault();
  keyboard().then((each) => each.press(event));
});

document.addEventListener("ping", ({ detail }) => {
  if (detail.brings || detail.place === map()?.dataset.place) pings().then((code) => code.hear(detail));
});
document.addEventListener("polled", () => pings().then((code) => code.poll()));
if (location.hash.startsWith("#at=")) pings().then((code) => code.arrive());
