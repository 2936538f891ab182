// The journal's and the game nights' conveniences. Their pages work without them.
import { fold } from "./fold.js";
import { go, revision } from "./page.js";

// After main.js, which gives every time in the viewer's zone: a date to keep free has its weekday too.
function nameWeekdays() {
  for (const time of document.querySelectorAll("time[data-weekday]")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], {
      weekday: "long",
      day: "numeric",
      month: "long",
      hour: "numeric",
      minute: "2-digit",
      timeZoneName: "short",
    });
  }
}
document.addEventListener("redrawn", nameWeekdays);
nameWeekdays();

const zone = document.querySelector("[data-own-zone]");
if (zone && !zone.value) {
  zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!zone.value) zone.selectedIndex = 0;
}

const form = document.getElementById("titles")?.closest("form");
if (form) {
  const box = form.elements.text;
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });

  // After "[[", the titles that fit are offered.
  const titles = [...document.getElementById("titles").options].map((option) => option.value);
  const offers = document.getElementById("suggestions");
  const offer = (title, typed) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "button" });
    button.textContent = title;
    button.onclick = () => {
      const end = box.selectionStart;
      const closed = box.value.startsWith("]]", end) ? 2 : 0;
      box.setRangeText(`${title}]]`, end - typed.length, end + closed, "end");
      box.dispatchEvent(new Event("change", { bubbles: true }));
      box.focus();
      offers.hidden = true;
    };
    return button;
  };
  box.addEventListener("input", () => {
    const typed = box.value.slice(0, box.selectionStart).match(/\[\[([^[\]|\n]*)$/)?.[1];
    const fitting = typed === undefined ? [] : titles.filter((title) => fold(title).includes(fold(typed)));
    offers.replaceChildren(...fitting.slice(0, 6).map((title) => offer(title, typed)));
    offers.hidden = !fitting.length;
  });
}

// Other people's steps change what a page that runs shows: a check's rolls, a shop's stock.
document.addEventListener("pushed", () => {
  if (Number(document.getElementById("run")?.dataset.drawn) < revision()) go();
});
