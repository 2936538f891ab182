// How large the map is drawn, and which part of it is in its window.
import { script } from "./page.js";

const SQUARE = 42; // pixels; the least that a finger can hit
const MOST = 180;
const PENCIL = 16; // the least to draw on
const map = () => document.getElementById("map");
const frame = () => map().parentElement;
let zoom = 1,
  sized,
  wide = false,
  followed;

const span = () => map().viewBox.baseVal;
const whole = () => Math.min(frame().clientWidth / span().width, frame().clientHeight / span().height);
// A television is further off, and its text is sized to match.
const usual = () =>
  Math.max(whole(), (SQUARE * parseFloat(getComputedStyle(document.documentElement).fontSize)) / 16);

function size() {
  const square = usual() * zoom;
  map().style.width = `${square * span().width}px`;
  map().style.height = `${square * span().height}px`;
  document
    .getElementById("map-key")
    ?.style.setProperty("--far", Math.min(3, Math.max(1, 32 / square)).toFixed(1));
}

const bounded = (wanted) => Math.min(Math.max(1, MOST / usual()), Math.max(whole() / usual(), wanted));

/** What is at that point of the screen stays there: by default, the window's middle. */
export function zoomBy(factor, about) {
  const { x, y, width, height } = frame().getBoundingClientRect();
  const point = new DOMPoint(about?.clientX ?? x + width / 2, about?.clientY ?? y + height / 2);
  const spot = point.matrixTransform(map().getScreenCTM().inverse());
  zoom = bounded(zoom * factor);
  size();
  const moved = spot.matrixTransform(map().getScreenCTM());
  frame().scrollBy(moved.x - point.x, moved.y - point.y);
}

/** A large map is slow to lay out, so under a pinch its picture is only stretched, until `letGo`. */
let stretched;
export function stretch(factor, about) {
  const { style } = map();
  if (!stretched) {
    const { x, y } = map().getBoundingClientRect();
    Object.assign(style, {
      transformOrigin: `${about.clientX - x}px ${about.clientY - y}px`,
      willChange: "transform",
    });
  }
  stretched = { about, by: bounded(zoom * factor * (stretched?.by ?? 1)) / zoom };
  style.transform = `scale(${stretched.by})`;
}

export function letGo() {
  if (!stretched) return;
  map().style.transform = map().style.willChange = "";
  zoomBy(stretched.by, stretched.about);
  stretched = null;
}

/** The part of the window that the dock leaves in sight. */
export function inSight() {
  const { left, right, top, bottom } = frame().getBoundingClientRect();
  const dock = document.getElementById("dock");
  const edge =
    dock && getComputedStyle(dock).position === "sticky" ? dock.getBoundingClientRect().top : bottom;
  return { left, right, top, bottom: Math.max(top + 2 * SQUARE, Math.min(bottom, edge)) };
}

/** Centres those squares, unless they are well in sight. If they do not all fit, the first does. */
function show(squares, behavior, always) {
  const matrix = map().getScreenCTM();
  const points = squares.map(([x, y]) => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(matrix));
  const sight = inSight();
  const way = (axis, from, to) => {
    const all = points.map((point) => point[axis]);
    const [low, high, margin] = [Math.min(...all), Math.max(...all), matrix.a];
    // Under fog, a walker needs to see what lies ahead.
    const ahead = map().querySelector(".fogged") ? (to - from) / 3 : margin;
    if (!always && low - ahead >= from && high + ahead <= to) return 0;
    const slack = (to - from) / 2 - 0.7 * margin;
    return Math.min(all[0] + slack, Math.max(all[0] - slack, (low + high) / 2)) - (from + to) / 2;
  };
  frame().scrollBy({
    left: way("x", sight.left, sight.right),
    top: way("y", sight.top, sight.bottom),
    behavior,
  });
}

const gently = () => (matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth");
export const centreOn = (square) => show([square], gently(), true);

const parse = (text) =>
  text
    .split(" ")
    .filter(Boolean)
    .map((each) => each.split(",").map(Number));
const squaresOf = (tokens) => parse(tokens.map((token) => token.dataset.at).join(" "));
const tokens = (which = "") => [...map().querySelectorAll(`.token[data-at]${which}`)];

/** A small map opens on everyone. A large one opens on the party, or else the start or the floor. */
function opening() {
  const there = span().width * span().height > 900 ? tokens(".hero") : tokens();
  return there.length ? squaresOf(there) : parse(document.getElementById("map-dim").dataset.home);
}

let screen;
function action(resized) {
  const busy = screen.busy(tokens(), resized);
  return busy.length ? squaresOf([...busy, ...(zoom > 1 ? tokens() : [])]) : [];
}

/** On a phone the window takes what the dock leaves of the screen, and never less than its own least. */
function fill() {
  const dock = document.getElementById("dock");
  const isBelow = dock && getComputedStyle(dock).position === "sticky";
  const above = frame().getBoundingClientRect().top + scrollY;
  const below = (document.getElementById("latest")?.offsetHeight ?? 0) + dock?.offsetHeight;
  frame().style.height = isBelow ? `${Math.floor(innerHeight - above - below)}px` : "";
  return isBelow;
}

/** It never comes closer again by itself, as a picture that breathes is hard to watch. */
function closeIn(isNew) {
  const most = screen.closest(squaresOf(tokens()), frame(), span().width);
  zoom = Math.max(1, Math.min(most / usual(), isNew ? Infinity : zoom));
}

function follow() {
  if (!map() || !frame().closest(".table")) return;
  const { mode } = map().dataset;
  if (mode === "watch" && !screen) return script("screen").then((code) => follow((screen = code)));
  fill();
  const now = [map(), span().width, span().height, frame().clientWidth, frame().clientHeight];
  const differs = now.findIndex((each, place) => each !== sized?.[place]);
  const isNew = differs >= 0 && differs < 4;
  if (mode === "watch") closeIn(isNew);
  if (differs >= 0 || mode === "watch") size();
  sized = now;
  const squares =
    mode === "watch" ? action(differs > 3) : parse(document.getElementById("map-over")?.dataset.focus ?? "");
  // One draws on the whole sheet, and stocks it so with a mouse, and plays close up.
  const drawing = mode === "paint";
  const isWide = drawing || Boolean(matchMedia("(hover)").matches && document.querySelector("[data-wide]"));
  if (isWide !== wide) zoomBy((isWide ? Math.max(whole(), PENCIL) / usual() : 1) / zoom);
  wide = isWide;
  if (isNew) show(squares.length ? squares : opening(), "instant", true);
  else if (squares.length && (differs >= 0 || String(squares) !== followed) && !drawing)
    show(squares, gently());
  followed = String(squares);
}

document.addEventListener("settled", follow);
addEventListener("resize", follow);
addEventListener("load", follow);
follow();

// On a phone the dock grows over the map as an action is put together, so the map is brought clear of it.
document.addEventListener("navigated", () => {
  if (!map()?.closest(".table") || !fill()) return;
  const { top, bottom } = frame().getBoundingClientRect();
  const wantsSquare = map().dataset.mode || document.querySelector("#wants-square, .blast");
  const covered = bottom - document.getElementById("dock").getBoundingClientRect().top;
  // With its top out of sight, they may be working from the lists below it.
  if (top < 0 ? wantsSquare : covered > 0) scrollBy(0, top < 0 ? top : Math.min(top, covered));
});

// Once the dock has shrunk again, the phase comes back into sight.
let dockHeight = 0;
document.addEventListener("settled", () => {
  const dock = document.getElementById("dock");
  const shrunk = dock && dock.offsetHeight < dockHeight;
  dockHeight = dock?.offsetHeight ?? 0;
  if (!shrunk || !map()) return;
  const { top, bottom } = frame().getBoundingClientRect();
  const room = dock.getBoundingClientRect().top - bottom;
  if (top + bottom > 0 && room > 0) scrollBy(0, -room);
});
