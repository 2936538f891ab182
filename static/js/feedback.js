// Acts out the steps that reach the log while the page is watching, in the order that they happened.
import { script } from "./page.js";
import { sound } from "./sounds.js";

const CATCH_UP = 1500; // what arrives so soon after a load or a break is old news
const LONGEST = 2400; // a whole enemy phase is squeezed to start within this
const BEATS = { walk: 160, hit: 220, miss: 380, critical: 260, open: 220, damage: 160, heal: 160, fall: 300 };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
let catching, before, effects;
let free = 0; // when the cues so far will all have started

function catchUp() {
  document.body.toggleAttribute("data-catching-up", true);
  clearTimeout(catching);
  catching = setTimeout(async () => {
    effects ??= await script("effects"); // of no use until now
    document.body.removeAttribute("data-catching-up");
  }, CATCH_UP);
}

const squareOf = (token) => token.getAttribute("transform").match(/-?[\d.]+/g).slice(0, 2).map(Number);

const look = () => ({
  logged: Boolean(document.getElementById("log")),
  steps: new Set(all("#log li[id]").map((step) => step.id)),
  squares: new Map(all("#map .token[transform]").map((token) => [token.dataset.id, squareOf(token)])),
  turn: Boolean(document.querySelector("#dock [data-my-turn]")),
  question: document.querySelector(".question.first")?.id,
});

/** The oldest first. A log with none of the steps that it had is another fight's. */
function newSteps(was) {
  const steps = all("#log li[id]");
  const known = steps.findIndex((step) => was.steps.has(step.id));
  if (!was.logged || (known < 0 && was.steps.size)) return [];
  return (known < 0 ? steps : steps.slice(0, known)).filter((step) => !step.matches(".undone")).reverse();
}

/** One cue for each figure, with the time at which it starts. Each figure walks once, by all its routes. */
function cuesOf(steps, was, now) {
  const cues = [];
  const arrivals = new Map();
  let time = 0;
  for (const line of steps.flatMap((step) => all("[data-effect]", step))) {
    const { effect, by, amount, route } = line.dataset;
    const natural = Boolean(line.querySelector('.d20[data-face="20"]:not(.dropped)'));
    for (const on of line.dataset.on.split(" ")) {
      const cue = { effect, by, on, amount, natural };
      if (effect === "walk") {
        if (!was.squares.has(on) || !now.squares.has(on)) continue;
        const walk = cues.find((each) => each.route && each.on === on);
        const squares = route.split(" ").map((square) => square.split(",").map(Number));
        if (walk) walk.route.push(...squares);
        else cues.push({ ...cue, time, route: [was.squares.get(on), ...squares] });
        arrivals.set(on, time + Math.min(600, 200 + 70 * squares.length));
      } else {
        time = Math.max(time, arrivals.get(by) ?? 0, arrivals.get(on) ?? 0);
        cues.push({ ...cue, time });
      }
    }
    time += BEATS[effect];
  }
  // Rolls that were made together arrive one by one, and still take their turns.
  const wait = Math.max(0, free - performance.now());
  const squeeze = Math.min(1, Math.max(0.25, (LONGEST - wait) / time), LONGEST / time);
  if (cues.length) free = performance.now() + Math.min(LONGEST, wait + time * squeeze);
  for (const cue of cues) {
    cue.time = wait + cue.time * squeeze;
    if (!cue.route) continue;
    // A walk may have been stopped short.
    const end = now.squares.get(cue.on);
    const reached = cue.route.map(String).lastIndexOf(String(end));
    cue.route = reached < 0 ? [cue.route[0], end] : cue.route.slice(0, reached + 1);
  }
  return cues;
}

function follow() {
  const [was, now] = [before, (before = look())];
  if (document.hidden || "catchingUp" in document.body.dataset) return;
  const steps = newSteps(was);
  const cues = cuesOf(steps, was, now);
  const dice = steps.flatMap((step) => all(".die", step));
  if (dice.length) sound("dice");
  for (const { effect, time } of cues) sound(effect, time + 150);
  if ((now.turn && !was.turn) || (now.question && !was.question)) sound("turn", cues.at(-1)?.time + 400 || 0);
  if (stillness.matches || !effects) return;
  if (dice.length) [...dice.slice(-12), ...all("#latest .die")].forEach(effects.tumble);
  if (cues.length) effects.act(cues);
}

if (document.getElementById("page").dataset.socket) {
  before = look();
  catchUp();
  // Later, so that a break which has ended with this very redraw has been noticed.
  document.addEventListener("redrawn", () => queueMicrotask(follow));
  document.addEventListener("visibilitychange", catchUp);
  const breaks = new MutationObserver((changes) => {
    if (changes.some(({ oldValue }) => oldValue !== document.body.dataset.live)) catchUp();
  });
  breaks.observe(document.body, { attributeFilter: ["data-live"], attributeOldValue: true });
  breaks.observe(document.getElementById("connection"), { childList: true });
}
