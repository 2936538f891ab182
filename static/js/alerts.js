// A chime, a buzz or a notification when it is my turn. Each is a wish of this device's, and off until made.
import { isOn as soundsAreOn } from "./sounds.js";
import { play } from "./voices.js";

const KEY = "guidepost:alerts";
const BUZZ = [120, 80, 120];
const INSTEAD = "The title still shows your turn.";
let audio, shown;

function wishes() {
  try {
    return new Set(localStorage.getItem(KEY)?.split(" ").filter(Boolean));
  } catch {
    return new Set();
  }
}

// A browser stays silent until the page has been touched.
function wake() {
  audio ??= new AudioContext();
  return audio.resume();
}

function notify(text, address) {
  shown = new Notification(text, { body: document.querySelector(".brand").textContent, tag: address });
  shown.onclick = () => {
    focus();
    // A page with no table may hold something half written.
    if (address && !document.querySelector("main.table, main textarea")) location.assign(address);
    shown.close();
  };
}

/** `call` is empty once nothing waits for this viewer. */
export function raise(call, address) {
  shown?.close();
  if (!call) return;
  const wanted = wishes();
  const sounded = soundsAreOn() && !document.hidden && document.querySelector("main.table"); // by feedback.js
  if (wanted.has("sound") && !sounded && audio?.state === "running") play(audio, "turn", 0);
  if (wanted.has("vibrate")) navigator.vibrate?.(BUZZ);
  if (!wanted.has("notify") || (!document.hidden && document.hasFocus())) return;
  try {
    notify(call, address);
  } catch {
    // The page of wishes says why.
  }
}

/** Why that wish cannot be had here, if that is known without trying. */
function obstacle(wish) {
  if (wish === "vibrate" && !navigator.vibrate) return "This browser cannot vibrate.";
  if (wish !== "notify") return "";
  if (!isSecureContext) return `Notifications need HTTPS, which this address lacks. ${INSTEAD}`;
  if (!window.Notification) return `This browser shows no notifications from a page. ${INSTEAD}`;
  return Notification.permission === "denied" ? "Notifications are blocked in this browser’s settings." : "";
}

/** Gives a sample, and throws the reason if it cannot. */
const SAMPLES = {
  sound: () => wake().then(() => play(audio, "turn", 0)),
  vibrate: () => navigator.vibrate(BUZZ),
  async notify() {
    if ((await Notification.requestPermission()) !== "granted")
      throw new Error("The browser was not given permission.");
    try {
      notify("This is how your turn will show.");
    } catch {
      throw new Error(`This browser, like most on phones, shows no notifications from a page. ${INSTEAD}`);
    }
  },
};

for (const box of document.querySelectorAll("[data-alert]")) {
  const wish = box.dataset.alert;
  const hint = box.parentElement.querySelector(".hint");
  const usual = hint.textContent;
  hint.textContent = obstacle(wish) || usual;
  box.disabled = Boolean(obstacle(wish));
  box.checked = wishes().has(wish) && !box.disabled;
  box.addEventListener("change", async () => {
    try {
      if (box.checked) await SAMPLES[wish]();
      const wanted = wishes();
      wanted[box.checked ? "add" : "delete"](wish);
      localStorage.setItem(KEY, [...wanted].join(" "));
      hint.textContent = usual;
    } catch (error) {
      box.checked = false;
      hint.textContent = error.message;
    }
  });
}

for (const kind of ["click", "keydown"])
  document.addEventListener(kind, () => wishes().has("sound") && wake());
if (wishes().has("sound")) wake();
