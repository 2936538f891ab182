// A word or a number opens the hidden text that follows it, in a small dialog.
const dialog = document.getElementById("explanation");
const body = dialog.firstElementChild;
let source, shown;

function fill() {
  shown = source.cloneNode(true);
  body.replaceChildren(...source.cloneNode(true).childNodes);
  dialog.setAttribute("aria-label", body.firstChild.textContent);
  htmx.process(body);
}

/** Under the word, or else over it, and always within the window. */
function place(word) {
  const { left, top, bottom } = word.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = dialog;
  const y = bottom + height + 16 < innerHeight ? bottom + 8 : top - height - 8;
  dialog.style.left = `${Math.max(8, Math.min(left, document.documentElement.clientWidth - width - 8))}px`;
  dialog.style.top = `${Math.max(8, y)}px`;
}

document.addEventListener("click", ({ target }) => {
  const word = target.closest(".explained");
  if (!word) return;
  source = word.nextElementSibling;
  fill();
  dialog.showModal();
  place(word);
});

// A tap on the backdrop has the dialog itself for its target.
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || target.closest("a")) dialog.close();
});

document.addEventListener("redrawn", () => {
  if (!dialog.open) return;
  if (!source.isConnected || source.firstChild.textContent !== shown.firstChild.textContent) dialog.close();
  else if (source.textContent !== shown.textContent) fill();
});
