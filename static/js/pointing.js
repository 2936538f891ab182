// What pings and the ruler share: a layer over the map, a bar of words and buttons, and the tool in hand.
import { map, takeUp } from "./map.js";
import { script } from "./page.js";
import { inSight } from "./viewport.js";

export const el = (name, properties) => Object.assign(document.createElement(name), properties);
export const layer = () => document.getElementById("map-pointing");
export const pixelsOf = ([x, y]) => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(map().getScreenCTM());
export const say = (words) => (document.getElementById("map-voice").textContent = words);

export const styled = new Promise((done) => {
  const href = new URL("../css/pointing.css", import.meta.url);
  document.head.append(el("link", { rel: "stylesheet", href, onload: done, onerror: done }));
});

let bar, fade, inHand, pressed;

/** `buttons` maps labels to what they do. It closes after `lasts` milliseconds, unless it is in use. */
export function openBar(words, buttons, lasts) {
  if (inHand && lasts) return say(words); // the tool needs the bar
  removeBar();
  bar = el("div", { id: "map-bar" });
  bar.append(el("span", { textContent: words }));
  for (const [textContent, onclick] of Object.entries(buttons))
    bar.append(el("button", { type: "button", className: "button small", textContent, onclick }));
  layer().append(bar);
  const underTheDock = layer().getBoundingClientRect().bottom - inSight().bottom;
  bar.style.setProperty("margin-bottom", `${underTheDock}px`);
  if (words) say(words);
  if (lasts) fade = setInterval(() => bar.matches(":has(:focus)") || removeBar(), lasts);
}

export const reword = (words) => (bar.firstChild.textContent = words);

function removeBar() {
  clearInterval(fade);
  if (bar?.contains(document.activeElement)) map().focus({ preventScroll: true });
  bar?.remove();
}

/** And puts the tool down. */
export function closeBar() {
  removeBar();
  inHand?.tool.stop?.();
  inHand = null;
  takeUp(null);
  showTool();
}

function showTool() {
  if (inHand && !bar?.isConnected) return closeBar(); // the map has gone
  document.body.toggleAttribute("data-pointing", Boolean(inHand));
  for (const button of document.querySelectorAll("[data-tool]"))
    button.setAttribute("aria-pressed", button.dataset.tool === inHand?.name);
}
document.addEventListener("redrawn", showTool);

function squareOf({ x, y }) {
  const within = (value, most) => Math.max(0, Math.min(most - 1, Math.floor(value)));
  return [within(x, map().dataset.width), within(y, map().dataset.height)];
}

/** A tool has the pointer and the keys as the Guide's pen does, and is told of them in squares. */
const asPen = (tool) => ({
  down: (point) => (pressed = { from: squareOf(point) }),
  move(point) {
    const to = squareOf(point);
    if (!pressed) return tool.hover?.(to);
    if (pressed.to || String(to) !== String(pressed.from)) tool.drag?.(pressed.from, (pressed.to = to));
  },
  up: () => pressed && (pressed.to && tool.drag ? tool.drop() : tool.tap(pressed.to ?? pressed.from)),
  lift: () => (pressed = null),
  key({ key }, middle) {
    if (key === "Escape") closeBar();
    else if (key === "Enter" || key === " ") tool.tap(squareOf(middle));
    else return false;
    return true;
  },
});

export async function toggle(name, byKeyboard) {
  const [{ tool }] = await Promise.all([script(name === "ruler" ? "ruler" : "pings"), styled]);
  const was = inHand?.name;
  closeBar();
  if (was === name) return;
  inHand = { name, tool };
  takeUp(asPen(tool));
  tool.start();
  showTool();
  if (byKeyboard) map().focus({ preventScroll: true });
}

document.addEventListener("keydown", ({ key }) => key === "Escape" && inHand && closeBar());
document.addEventListener("pointermove", ({ target, buttons, clientX, clientY }) => {
  if (!inHand || buttons || !target.closest?.("#map")) return;
  inHand.tool.hover?.(
    squareOf(new DOMPoint(clientX, clientY).matrixTransform(map().getScreenCTM().inverse())),
  );
});
