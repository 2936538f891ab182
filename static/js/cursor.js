// The map by keyboard: a cursor that says what it is on.
import { doorsNear, map, pen, picked, pings, tap } from "./map.js";
import { zoomBy } from "./viewport.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let cursor;

/** Of the cursor's square, or of its side that lies that way. */
const middle = ([x, y] = [0, 0]) => new DOMPoint(cursor[0] + 0.5 + x / 2, cursor[1] + 0.5 + y / 2);

function moveCursor([x, y]) {
  const { width, height } = map().dataset;
  cursor = [Math.min(width - 1, Math.max(0, x)), Math.min(height - 1, Math.max(0, y))];
  const box = document.getElementById("cursor");
  box.setAttribute("x", cursor[0]);
  box.setAttribute("y", cursor[1]);
  const here = [...map().querySelectorAll(`[data-at="${cursor}"]`), ...doorsNear(middle(), 0.6)].map(
    (thing) => thing.querySelector("title").textContent.trim(),
  );
  const paths = (layer) => [...map().querySelectorAll(`#map-${layer} path`)];
  if (!paths("floors").some((floor) => floor.isPointInFill(middle())))
    here.push(map().querySelector(".fogged") ? "Rock, or unknown" : "Rock");
  for (const [key, way] of Object.entries(ARROWS))
    if (paths("walls").some((wall) => wall.isPointInStroke(middle(way)))) here.push(`Wall ${key.slice(5)}`);
  const column = map().querySelectorAll(".ruler.column")[cursor[0]].textContent;
  document.getElementById("map-voice").textContent = [`${column}${cursor[1] + 1}`, ...here].join(", ");
  return box;
}

export function focus() {
  const own = map().querySelector(`.token[data-id="${picked()}"]`)?.dataset.at;
  const start = own ?? String(cursor ?? document.getElementById("map-dim").dataset.home);
  moveCursor(start.split(",").map(Number));
}

export function press(event) {
  if (!cursor) focus();
  const step = ARROWS[event.key];
  if (pen()?.key(event, middle(), step)) return;
  if (step) {
    const box = moveCursor([cursor[0] + step[0], cursor[1] + step[1]]);
    box.scrollIntoView({ block: "nearest", inline: "nearest" });
    pen()?.move(middle());
  } else if (event.key === "Enter" || event.key === " ") {
    const door = event.shiftKey ? doorsNear(middle(), 0.6)[0] : null;
    tap(String(cursor), door)?.then(() => document.querySelector("#plan .commit button")?.focus());
  } else if (event.key.toLowerCase() === "x") {
    const { dataset } = map();
    if (dataset.point && !event.repeat)
      pings().then((code) => code.send(String(cursor), event.shiftKey && "brings" in dataset));
  } else if (event.key !== "Escape") zoomBy(event.key === "-" ? 1 / 1.4 : 1.4);
}
