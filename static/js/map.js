// The map by touch, mouse and keyboard. The server works out what a tapped square means.
import { amend, go } from "./page.js";
import { zoomBy } from "./viewport.js";

const map = () => document.getElementById("map");
const picked = () => document.getElementById("map-over")?.dataset.actor;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const pointers = new Map();
let cursor = [0, 0],
  drag = null;

function squareAt({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map().getScreenCTM().inverse());
  const inside = x >= 0 && y >= 0 && x < map().dataset.width && y < map().dataset.height;
  return inside ? `${Math.floor(x)},${Math.floor(y)}` : null;
}

function send(values) {
  const form = document.querySelector("form.map-command");
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  form.requestSubmit();
}

const tokenAt = (square) => [...map().querySelectorAll(`.token[data-at="${square}"]`)].pop()?.dataset.id;

function tap(square) {
  const { mode } = map().dataset;
  if (mode === "paint") send({ squares: square });
  else if (mode === "place" && picked() && !tokenAt(square)) send({ target: picked(), to: square });
  else if (mode === "walk") send({ to: square });
  else if (mode !== "watch" && mode !== "look") return amend({ square });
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

function trace(square) {
  if (!square || drag.squares.has(square)) return;
  drag.squares.add(square);
  const [x, y] = square.split(",");
  const mark = document.createElementNS(map().namespaceURI, "rect");
  for (const [name, value] of Object.entries({ x, y, width: 1, height: 1, class: "stroke" }))
    mark.setAttribute(name, value);
  document.getElementById("map-stroke").append(mark);
}

function spread() {
  const [a, b] = pointers.values();
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

function endDrag() {
  drag = null;
  document.getElementById("map-stroke")?.replaceChildren();
}

document.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("#map") || event.button) return;
  pointers.set(event.pointerId, event);
  if (pointers.size > 1) return endDrag();
  const square = squareAt(event);
  drag = {
    start: event,
    square,
    squares: new Set(),
    token: liftedBy(event, tokenAt(square)),
  };
  if (map().dataset.mode === "paint") trace(square);
});

document.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  const before = pointers.size === 2 && spread();
  pointers.set(event.pointerId, event);
  if (before) return zoomBy(spread() / before);
  if (!drag) return;
  const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
  drag.moved ||= Math.hypot(event.clientX - drag.start.clientX, event.clientY - drag.start.clientY) > 8;
  if (map().dataset.mode === "paint") {
    // A fast stroke reports few points, so the squares between them are filled in.
    const steps = Math.ceil(Math.hypot(dx, dy) / 4);
    for (let i = 1; i <= steps; i++)
      trace(squareAt({ clientX: last.clientX + (dx * i) / steps, clientY: last.clientY + (dy * i) / steps }));
  } else if (drag.token) {
    document.getElementById("map-stroke").replaceChildren();
    drag.squares.clear();
    trace(squareAt(event));
  } else if (drag.moved) {
    map().parentElement.scrollBy(-dx, -dy);
  }
});

document.addEventListener("pointerup", (event) => {
  if (!pointers.delete(event.pointerId) || !drag) return;
  const { squares, token, moved, square } = drag;
  const end = squareAt(event);
  endDrag();
  if (map().dataset.mode === "paint") squares.size && send({ squares: [...squares].join(" ") });
  else if (token && end && end !== square) drop(token, end);
  else if (!moved && square) tap(square);
});

document.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && endDrag());

document.addEventListener(
  "wheel",
  (event) => {
    if (!event.ctrlKey || !event.target.closest?.("#map")) return;
    event.preventDefault();
    zoomBy(event.deltaY < 0 ? 1.15 : 1 / 1.15);
  },
  { passive: false },
);

document.addEventListener("click", ({ target }) => {
  const factor = target.closest("[data-zoom]")?.dataset.zoom;
  if (factor) zoomBy(Number(factor));
});

function moveCursor([x, y]) {
  const { width, height } = map().dataset;
  cursor = [Math.min(width - 1, Math.max(0, x)), Math.min(height - 1, Math.max(0, y))];
  const box = document.getElementById("cursor");
  box.setAttribute("x", cursor[0]);
  box.setAttribute("y", cursor[1]);
  const here = [...map().querySelectorAll(`[data-at="${cursor}"]`)].map(
    (thing) => thing.textContent.trim().split("\n")[0] || "In reach",
  );
  const column = map().querySelectorAll(".ruler.column")[cursor[0]].textContent;
  document.getElementById("map-voice").textContent = [`${column}${cursor[1] + 1}`, ...here].join(", ");
  return box;
}

document.addEventListener("focusin", ({ target }) => {
  const start =
    target.id === "map" && map().querySelector(`.token[data-id="${picked()}"]`)?.dataset.at;
  if (target.id === "map") moveCursor(start ? start.split(",").map(Number) : cursor);
});

document.addEventListener("keydown", (event) => {
  if (event.target.id !== "map") return;
  const step = ARROWS[event.key];
  if (step)
    moveCursor([cursor[0] + step[0], cursor[1] + step[1]]).scrollIntoView({
      block: "nearest",
      inline: "nearest",
    });
  else if (event.key === "Enter" || event.key === " ") {
    tap(String(cursor))?.then(() => document.querySelector("#plan .commit button")?.focus());
  } else if ("+=-".includes(event.key) && !event.ctrlKey && !event.metaKey)
    zoomBy(event.key === "-" ? 1 / 1.4 : 1.4);
  else return;
  event.preventDefault();
});

// The background follows its numbers as they are typed.
document.addEventListener("input", ({ target }) => {
  if (!("aligns" in target.dataset)) return;
  const picture = document.getElementById("picture");
  const [width, x, y] = ["across", "x", "y"].map((name) => Number(target.form.elements[name].value));
  if (width <= 0) return;
  for (const [name, value] of Object.entries({ x, y, width, height: width * picture.dataset.ratio }))
    picture.setAttribute(name, value);
});
