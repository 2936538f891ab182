// Measures on this device alone. It counts squares and reads nothing on them, so it cannot feel through fog.
import { map } from "./map.js";
import { closeBar, openBar, reword, say } from "./pointing.js";

const HELP = "Drag to measure, or tap each corner of a route.";
let corners = [],
  isDragged;

/** As `distance` in rules/ground/grid.py: a diagonal step counts as one. */
export const distance = ([ax, ay], [bx, by]) => Math.max(Math.abs(ax - bx), Math.abs(ay - by));

function inWords(route) {
  const { perSquare, unit, units } = map().dataset;
  const squares = route.slice(1).reduce((sum, corner, index) => sum + distance(route[index], corner), 0);
  return `${squares * perSquare} ${squares * perSquare === 1 ? unit : units}`;
}

function shape(name, attributes, textContent = "") {
  const element = document.createElementNS(map().namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return Object.assign(element, { textContent });
}

function draw(route) {
  const middles = route.map(([x, y]) => [x + 0.5, y + 0.5]);
  const shapes = middles.map(([cx, cy]) => shape("circle", { cx, cy, r: 0.14 }));
  if (route.length > 1) {
    const [x, y] = middles.at(-1);
    // Clear of the finger, and as large at any zoom.
    const scale = 1 / map().getScreenCTM().a;
    const [across, down] = [Math.max(1, Math.min(map().dataset.width - 1, x)), y < 1 ? 44 : -32];
    const transform = `translate(${across} ${y}) scale(${scale}) translate(0 ${down})`;
    shapes.unshift(...["bed", "tape"].map((kind) => shape("path", { d: `M${middles}`, class: kind })));
    shapes.push(shape("text", { transform }, inWords(route)));
  }
  document.getElementById("map-ruler")?.replaceChildren(...shapes);
}

function show(route, aloud) {
  draw(route);
  const words = route.length > 1 ? inWords(route) : route.length ? "Now tap where to measure to." : HELP;
  reword(words);
  if (aloud) say(words);
}

export const tool = {
  start: () => openBar(HELP, { Clear: () => show((corners = []), true), Done: closeBar }),
  tap(square) {
    if (isDragged) [corners, isDragged] = [[], false];
    if (String(square) !== String(corners.at(-1))) corners.push(square);
    show(corners, true);
  },
  hover: (square) => corners.length && !isDragged && show([...corners, square]),
  drag(from, to) {
    isDragged = true;
    show((corners = [from, to]));
  },
  drop: () => show(corners, true),
  stop: () => draw((corners = [])),
};
