// Tells a player, on whichever page they are, that the journal has something new for them.
const holder = () => document.getElementById("news");
const { from } = holder().dataset;
const FRESH = 5000; // milliseconds
// What has become of each unread page's notice on this device: "shown" or "dismissed".
const FATES = `news ${document.body.dataset.person} ${from}`;
let asked;

const pagesOf = (notice) => notice?.dataset.pages.split(" ") ?? [];
function remember(pages, fateOf) {
  localStorage[FATES] = JSON.stringify(Object.fromEntries(pages.map((key) => [key, fateOf(key)])));
}

async function ask() {
  const revision = holder()?.dataset.revision; // it is gone once they guide
  if (!revision || revision === asked || revision === (sessionStorage[from] ?? "0")) return;
  asked = revision;
  const response = await fetch(from, { cache: "no-store" }).catch(() => null);
  if (!response?.ok || response.redirected) return (asked = null);
  const html = await response.text();
  if (asked !== revision || !holder()) return; // a later answer is on its way
  const slot = document.createElement("template");
  slot.innerHTML = html;
  const notice = slot.content.querySelector(".news");
  const pages = pagesOf(notice);
  const fates = JSON.parse(localStorage[FATES] ?? "{}");
  remember(pages, (key) => fates[key] ?? "shown");
  if (pages.every((key) => fates[key] === "dismissed")) {
    sessionStorage[from] = revision;
    return holder().firstElementChild.replaceChildren();
  }
  if (pages.every((key) => fates[key])) notice.classList.add("stale");
  else setTimeout(() => notice.classList.add("stale"), FRESH);
  holder().firstElementChild.replaceChildren(slot.content);
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#news button")) return;
  remember(pagesOf(target.closest(".news")), () => "dismissed");
  holder().firstElementChild.replaceChildren();
  document.querySelector("main").focus({ preventScroll: true });
});
document.addEventListener("redrawn", ask);
ask();
