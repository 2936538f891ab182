// Keeps a forecast going. Each request plays a few more fights, so a page that stops asking has cancelled it.
import { ended, go, parse, pause, redraw } from "./page.js";

const LATER = 1500;
const holder = () => document.querySelector("[data-forecast]");
let pressed = "";
let asking = false;


async function ask() {
  const { id } = holder();
  const body = new URLSearchParams(new FormData(document.getElementById("playing")));
  const press = pressed;
  body.set("press", press);
  pressed = "";
  let next;
  try {
    const response = await fetch(location.href, { method: "POST", body, signal: AbortSignal.timeout(30000) });
    next = parse(await response.text()).querySelector("[data-forecast]");
  } catch {
    // The page's own refresh, below, says that there is no connection.
  }
  if (holder()?.id !== id) return; // the fight has changed meanwhile
  if (!next) {
    pressed ||= press;
    await go(); // which also finds out if the fight, or the right to see it, is gone
    return pause(LATER);
  }
  redraw([[holder(), next]]);
  if (holder().dataset.running === "later") await pause(LATER);
}

async function keepAsking() {
  if (asking) return;
  asking = true;
  try {
    while (!ended && !document.hidden && holder() && (pressed || holder().dataset.running)) await ask();
  } finally {
    asking = false;
  }
}

document.addEventListener("submit", (event) => {
  if (event.target.id !== "playing") return;
  event.preventDefault();
  pressed = event.submitter.value;
  keepAsking();
});
for (const kind of ["redrawn", "visibilitychange"]) document.addEventListener(kind, keepAsking);
document.addEventListener("pushed", () => go()); // the fight may have changed
keepAsking();
