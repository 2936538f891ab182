// Sounds are off, and are not fetched, until someone turns them on, on this device.
import { script } from "./page.js";
const KEY = "guidepost:sounds";
let audio, voices;
let on = false;

try {
  on = localStorage.getItem(KEY) === "on";
} catch {
  // Without storage, the choice lasts as long as the page.
}

export const isOn = () => on;

/** `delay` is in milliseconds. */
export function sound(name, delay = 0) {
  if (on && audio?.state === "running") voices?.play(audio, name, delay);
}

// A browser may stay silent until the page has been touched.
async function wake() {
  if (!on) return;
  audio ??= new AudioContext();
  [voices] = await Promise.all([script("voices"), audio.resume()]);
}

function showSwitches() {
  for (const button of document.querySelectorAll("[data-sounds]")) button.setAttribute("aria-pressed", on);
}

document.addEventListener("click", async ({ target }) => {
  if (!target.closest("[data-sounds]")) return wake();
  on = !on;
  showSwitches();
  try {
    localStorage.setItem(KEY, on ? "on" : "off");
  } catch {
    // As above.
  }
  await wake();
  sound("dice");
});
document.addEventListener("keydown", wake);
document.addEventListener("redrawn", showSwitches);
showSwitches();
if (document.querySelector("#log, [data-sounds].button")) wake();
