// Fetches what the Guide is showing whenever the page says that it has changed, and opens it as a card.
import { announce, page } from "./page.js";

const RETRY = 3000; // milliseconds
const TURN = 12000; // for each windowful of a text that the shared screen cannot fit
const from = `${page().dataset.home ?? location.pathname}showing/`;
const CLOSED = `closed ${document.body.dataset.person} ${from}`;
const holder = () => document.getElementById("showing");
const closed = () => localStorage[CLOSED]?.split(" ") ?? [];
let asked, filled, card, turning;

const loaded = (link) => new Promise((done) => (link.onload = link.onerror = done));

/** They go in the head, so that the card keeps them whatever becomes of the page. */
function style(links) {
  const had = [...document.head.querySelectorAll("link")].map((link) => link.href);
  for (const link of links) had.includes(link.href) ? link.remove() : document.head.append(link);
  return Promise.all(links.filter((link) => link.isConnected).map(loaded));
}

/** Nobody scrolls a television, so a long text shrinks, and then turns its own pages. */
function fit() {
  if (!card?.matches(".afar[open]")) return;
  const view = card.querySelector(".shown-window");
  const rest = () => view.scrollHeight - view.clientHeight - view.scrollTop;
  for (let size = 2.2; size > 1.05; size -= 0.1) {
    view.style.fontSize = `${size}rem`;
    if (view.scrollHeight <= view.clientHeight + 1) break;
  }
  clearInterval(turning);
  turning = setInterval(
    () => (view.scrollTop += rest() > 1 ? 0.8 * view.clientHeight : -view.scrollTop),
    TURN,
  );
}
addEventListener("resize", fit);

function open() {
  card.showModal();
  fit();
}

function replaceCard(next) {
  if (next?.dataset.key === card?.dataset.key) return;
  clearInterval(turning);
  if (card) card.onclose = null; // they have not dismissed it
  card?.close();
  card?.remove();
  if (!(card = next)) return;
  const { key } = card.dataset;
  card.onclose = () => (localStorage[CLOSED] = [key, ...closed()].slice(0, 20).join(" "));
  // The page beneath may hold typed words.
  for (const link of card.querySelectorAll('.prose a:not([href^="#"])')) link.target = "_blank";
  document.body.append(card);
  card.addEventListener("load", fit, true);
  if (!closed().includes(key)) open();
}

export async function ask() {
  const revision = holder()?.dataset.revision;
  if (revision === asked && holder() === filled) return;
  [asked, filled] = [revision, holder()];
  if (!revision) return replaceCard(null);
  const html = await fetch(from, { cache: "no-store", signal: AbortSignal.timeout(10000) })
    .then((response) => (response.ok && !response.redirected ? response.text() : null))
    .catch(() => null);
  if (asked !== revision) return; // a later answer is on its way
  if (html === null) return setTimeout(() => ask((asked = null)), RETRY);
  const slot = Object.assign(document.createElement("div"), { innerHTML: html });
  await style([...slot.querySelectorAll("link")]);
  if (asked !== revision) return;
  const next = slot.querySelector("dialog");
  next?.remove();
  replaceCard(next);
  holder().firstElementChild.replaceChildren(...slot.children);
  htmx.process(holder().firstElementChild);
  announce("settled");
}

document.addEventListener("click", ({ target }) => target.closest("[data-look-again]") && open());
document.addEventListener("redrawn", ask);
