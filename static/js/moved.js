// A button that has just taken another control's place ignores the tap that was meant for that one.
const SETTLING = 450;
const FINGER = 16; // how far the second of two taps may stray, in pixels
let before, finger, asked;

document.addEventListener("pointerup", ({ clientX: x, clientY: y }) => (finger = { x, y }), true);
const underFinger = ({ left, right, top, bottom }) =>
  finger && Math.max(left - finger.x, finger.x - right, top - finger.y, finger.y - bottom) < FINGER;

function identity(control) {
  const fields = [...(control.form?.querySelectorAll("[type=hidden]") ?? [])]
    .filter(({ name }) => !["key", "csrfmiddlewaretoken", "next", "seen"].includes(name))
    .map(({ name, value }) => [name, value]);
  const target = control.form?.getAttribute("action") ?? control.getAttribute("href");
  return JSON.stringify([target, control.getAttribute("formaction"), control.value, fields]);
}

function controls() {
  const found = (document.querySelector("dialog[open]") ?? document).querySelectorAll("button, a");
  return [...found]
    .map((control) => ({ control, box: control.getBoundingClientRect() }))
    .filter(({ box }) => box.width && box.bottom > 0 && box.top < innerHeight)
    .map((each) => ({ ...each, identity: identity(each.control) }));
}

const covers = (a, b) =>
  Math.abs(a.x + a.width / 2 - b.x - b.width / 2) < Math.max(a.width, b.width) / 2 &&
  Math.abs(a.y + a.height / 2 - b.y - b.height / 2) < Math.max(a.height, b.height) / 2;

function compare() {
  if (!before) return;
  for (const now of controls()) {
    if (now.control.form?.getAttribute("method") !== "post" || (asked && !underFinger(now.box))) continue;
    const there = before.filter(({ box }) => covers(box, now.box));
    if (!there.length || there.some((each) => each.identity === now.identity)) continue;
    const { control } = now;
    control.toggleAttribute("data-moved", true);
    clearTimeout(control.settling);
    control.settling = setTimeout(() => control.removeAttribute("data-moved"), SETTLING);
  }
  before = undefined;
}

addEventListener("pointerdown", compare, true);

/** Call before anything that may move controls. A change that was `askedFor` surprises only a double tap. */
export function watchForMoves(askedFor) {
  if (before) return;
  [before, asked] = [controls(), askedFor];
  setTimeout(compare); // it forces a layout
}
