// The Guide's pen. The dock's form says what shape a stroke has, and rules/places/drawing.py what it does.
import { map, send, sketch, squareAt } from "./map.js";

let start,
  end,
  squares,
  strokes = 0;

const shape = () => document.querySelector("[data-shape]")?.dataset.shape;
const within = (value, most) => Math.min(most - 0.01, Math.max(0, value));
const onMap = ({ x, y }) => ({ x: within(x, map().dataset.width), y: within(y, map().dataset.height) });
const both = (round) => [start.x, start.y, end.x, end.y].map(round);
const box = (ax, ay, bx, by) =>
  `M${Math.min(ax, bx)} ${Math.min(ay, by)}H${Math.max(ax, bx) + 1}V${Math.max(ay, by) + 1}H${Math.min(ax, bx)}z`;
const counted = () => Number(document.querySelector("form.map-command").elements.count.value) || 1;

/** Each gives the outline of the stroke so far, and how it is inked. */
const PREVIEWS = {
  box: () => [box(...both(Math.floor))],
  trail: () => [[...squares].map((square) => `M${square}h1v1h-1z`).join("")],
  bend() {
    const [ax, ay, bx, by] = both(Math.floor);
    const corner = Math.abs(bx - ax) >= Math.abs(by - ay) ? [bx, ay] : [ax, by];
    return [box(ax, ay, ...corner) + box(...corner, bx, by)];
  },
  line: () => [`M${both(Math.round)}`, "stroke line"],
  lattice() {
    const [width, height, count] = [end.x - start.x, end.y - start.y, counted()];
    const lines = Array.from({ length: count + 1 }, (_, index) => index / count).map(
      (part) =>
        `M${start.x + part * width} ${start.y}v${height}M${start.x} ${start.y + part * height}h${width}`,
    );
    return [lines.join(""), "stroke lattice"];
  },
};
PREVIEWS.region = PREVIEWS.box;

function preview() {
  sketch(...PREVIEWS[shape()]());
  const [ax, ay, bx, by] = both(Math.floor);
  const measure = document.getElementById("measure");
  if (measure && shape() === "box") measure.value = `${Math.abs(bx - ax) + 1} × ${Math.abs(by - ay) + 1}`;
}

export function down(point) {
  if (!shape()) return;
  start = end = onMap(point);
  squares = new Set([squareAt(start)]);
  preview();
}

export function move(point) {
  if (!start) return;
  const [from, to] = [end, onMap(point)];
  // A fast stroke reports few points, so the squares between them are filled in.
  const steps = Math.ceil(8 * Math.hypot(to.x - from.x, to.y - from.y));
  for (let i = 1; i <= steps; i++)
    squares.add(
      squareAt({ x: from.x + ((to.x - from.x) * i) / steps, y: from.y + ((to.y - from.y) * i) / steps }),
    );
  end = to;
  preview();
}

export function up() {
  if (!start) return;
  const stroke = ++strokes; // or the outbox would take a second tap on a door for a slip
  const [x, y, to_x, to_y] = both((each) => each.toFixed(2));
  if (shape() === "trail") send({ squares: [...squares].join(" "), stroke });
  else if (shape() === "region") send({ start: squareAt(start), end: squareAt(end) });
  else if (shape() !== "lattice" || start !== end) send({ x, y, to_x, to_y, stroke });
}

export function lift() {
  start = null;
  sketch();
  const measure = document.getElementById("measure");
  if (measure) measure.value = "";
}

/** Enter starts a stroke and ends it. Shift and an arrow taps that side of the cursor's square. */
export function key({ key, shiftKey }, middle, step) {
  if (step && shiftKey && !start) {
    down({ x: middle.x + 0.45 * step[0], y: middle.y + 0.45 * step[1] });
    up();
    lift();
  } else if (key === "Escape") lift();
  else if (key !== "Enter" && key !== " ") return false;
  else if (start) {
    up();
    lift();
  } else {
    down(middle);
    document.getElementById("map-voice").textContent = "Started. Move to the other end, and press Enter.";
  }
  return true;
}

document.addEventListener(
  "contextmenu",
  (event) => shape() && event.target.closest("#map") && event.preventDefault(),
);

// The background follows its numbers as they are typed.
document.addEventListener("input", ({ target }) => {
  if (!("aligns" in target.dataset)) return;
  const picture = document.getElementById("picture");
  const [width, x, y] = ["across", "x", "y"].map((name) => Number(target.form.elements[name].value));
  if (width <= 0) return;
  for (const [name, value] of Object.entries({ x, y, width, height: width * picture.dataset.ratio }))
    picture.setAttribute(name, value);
});
