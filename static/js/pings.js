// Pings: sending one, drawing everyone's, and going where the Guide leads.
import { map } from "./map.js";
import { page } from "./page.js";
import { closeBar, el, layer, openBar, pixelsOf, say, styled } from "./pointing.js";
import { centreOn, inSight } from "./viewport.js";

const LASTS = 4000; // milliseconds
const OFFERED = 8000;
const MARGIN = 30; // pixels between the window's edge and the arrow to a ping beyond it
const COLOURS = 6;
const heard = new Set();
const marks = new Map();

export async function send(at, brings = false) {
  const body = new URLSearchParams({ at, csrfmiddlewaretoken: page().dataset.csrf });
  if (brings) body.set("brings", "1");
  const headers = { "HX-Request": "true" };
  const response = await fetch(map().dataset.point, { method: "POST", body, headers }).catch(() => null);
  const text = (await response?.text()) ?? "";
  const answer = response?.headers.get("Content-Type")?.includes("json") && JSON.parse(text);
  await styled;
  if (!map()) return;
  if (!answer?.id) {
    const reason =
      answer?.errors?.__all__ ??
      new DOMParser().parseFromString(text, "text/html").querySelector("[data-reason]")?.textContent;
    return openBar(String(reason ?? "The ping did not reach the server."), {}, OFFERED);
  }
  await hear(answer);
  if (answer.secret) openBar("Only Guides see this map, and its pings.", {}, OFFERED);
  else if (brings) openBar(`Everyone is brought to ${answer.square}.`, {}, LASTS);
  else if ("brings" in map().dataset) openBar("", { "Bring everyone here": () => send(at, true) }, OFFERED);
}

/** For those who cannot press long, or do not know of it: the next tap pings. */
export const tool = {
  start: () => openBar("Tap a spot. A long press also pings.", {}),
  tap(square) {
    closeBar();
    send(String(square));
  },
};

export async function hear(ping) {
  if (heard.has(ping.id)) return;
  heard.add(ping.id);
  await styled;
  if (ping.place !== map()?.dataset.place) return ping.brings && offer(ping);
  if (ping.brings) go(ping.at);
  draw(ping);
  const there = map().querySelector(`.token[data-at="${ping.at}"] title`)?.textContent.trim();
  say(`${ping.who} ${ping.brings ? "brings you to" : "pings"} ${ping.square}${there ? `: ${there}` : ""}`);
}

function go(square) {
  map().parentElement.scrollIntoView({ block: "nearest" });
  centreOn(square);
}

/** The page that they are on may hold typed words, so it is theirs to leave. */
function offer({ who, url, at }) {
  if (!page().dataset.home) return; // the shared screen shows where the party is, and nothing else
  document.getElementById("ping-offer")?.remove();
  const notice = el("div", { id: "ping-offer", className: "notice" });
  const words = el("span", { role: "status" });
  const link = el("a", { className: "button primary", href: `${url}#at=${at}`, textContent: "Go there" });
  const close = el("button", { className: "button quiet", textContent: "Not now" });
  close.onclick = () => notice.remove();
  notice.append(words, link, close);
  // An open dialog makes all else inert.
  const dialog = document.querySelector("dialog[open]");
  (dialog ?? document.body).append(notice);
  dialog?.addEventListener("close", () => notice.isConnected && document.body.append(notice), { once: true });
  setTimeout(() => (words.textContent = `${who} calls everyone to the map.`));
}

/** At the end of an offer's link. */
export async function arrive() {
  const at = location.hash
    .match(/^#at=(\d+),(\d+)$/)
    ?.slice(1)
    .map(Number);
  history.replaceState(null, "", location.pathname + location.search);
  await styled;
  if (!at || !map()) return;
  go(at);
  draw({ at, who: "Here", member: 0 });
}

function draw({ at, who, member }) {
  const mark = el("div", { className: `ping colour-${member % COLOURS}` });
  mark.append(el("i"), el("i"), el("b", { textContent: who }));
  mark.onclick = () => go(at); // only an arrow takes taps
  layer().append(mark);
  marks.set(mark, at);
  setTimeout(() => marks.delete(mark) && mark.remove(), LASTS);
  place();
}

/** One that is out of the window becomes an arrow at its edge. */
function place() {
  if (!marks.size || !map()) return;
  const sight = inSight();
  const [top, bottom] = [Math.max(0, sight.top), Math.min(innerHeight, sight.bottom)];
  const within = (value, low, high) => Math.max(low + MARGIN, Math.min(high - MARGIN, value));
  const origin = layer().getBoundingClientRect();
  for (const [mark, square] of marks) {
    const { x, y } = pixelsOf(square);
    const isBeyond = x < sight.left || x > sight.right || y < top || y > bottom;
    const [left, down] = isBeyond ? [within(x, sight.left, sight.right), within(y, top, bottom)] : [x, y];
    mark.classList.toggle("beyond", isBeyond);
    mark.classList.toggle("low", down > bottom - 3 * MARGIN);
    mark.style.left = `${left - origin.x}px`;
    mark.style.top = `${down - origin.y}px`;
    mark.style.setProperty("--way", `${Math.atan2(y - down, x - left)}rad`);
    mark.style.setProperty("--across", (left - sight.left) / (sight.right - sight.left));
  }
}
document.addEventListener("scroll", place, true);
document.addEventListener("settled", place);

let asking;
export async function poll() {
  if (asking) return;
  asking = true;
  const url = `${page().dataset.home ?? location.pathname}pings/`;
  const answer = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout(10000) })
    .then((response) => response.json())
    .catch(() => null);
  asking = false;
  // The page before this one may have had them, and a page must not be brought twice.
  const had = sessionStorage.pings?.split(" ") ?? [];
  if (answer) sessionStorage.pings = answer.pings.map(({ id }) => id).join(" ");
  for (const ping of answer?.pings ?? []) if (!had.includes(String(ping.id))) hear(ping);
}
