// The print preview: its button, its choices, and fitting the paper to a narrow screen.
const choices = document.getElementById("choices");
const pile = document.getElementById("pile");

document.getElementById("print").addEventListener("click", () => print());

// The server draws every choice. The address is replaced, so that Back leaves the preview.
choices.addEventListener("change", ({ target }) => {
  sessionStorage.setItem("paper-choice", target.id);
  location.replace(`?${new URLSearchParams(new FormData(choices))}`);
});
document.getElementById(sessionStorage.getItem("paper-choice"))?.focus();
sessionStorage.removeItem("paper-choice");

const WIDEST = 840; // Letter, with a margin, in CSS pixels
const fit = () => pile.style.setProperty("--fit", Math.min(1, document.documentElement.clientWidth / WIDEST));
addEventListener("resize", fit);
fit();
