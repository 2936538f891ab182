// Tells a player, on whichever page they are, that the journal has something new for them.
const holder = () => document.getElementById("news");
const { from } = holder().dataset;
const FRESH = 5000; // milliseconds
let asked;

async function ask() {
  const { revision } = holder().dataset;
  if (revision === asked || revision === (sessionStorage[from] ?? "0")) return;
  asked = revision;
  const response = await fetch(from, { cache: "no-store" }).catch(() => null);
  if (!response?.ok || response.redirected) return (asked = null);
  const html = await response.text();
  if (asked !== revision) return; // a later answer is on its way
  holder().firstElementChild.innerHTML = html;
  const notice = holder().querySelector(".news");
  if (notice) setTimeout(() => notice.classList.add("stale"), FRESH);
  else sessionStorage[from] = revision;
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#news button")) return;
  sessionStorage[from] = asked;
  holder().firstElementChild.replaceChildren();
  document.querySelector("main").focus({ preventScroll: true });
});
document.addEventListener("redrawn", ask);
ask();
