// A file that is dropped anywhere on the page, or picked, is sent at once.
const form = () => document.getElementById("drop"); // a push may have redrawn it
const holdsFiles = ({ dataTransfer }) => form() && dataTransfer.types.includes("Files");

function say(problem, status = "") {
  form().querySelector("[role=alert]").textContent = problem;
  form().querySelector("[role=status]").textContent = status;
}

function send(files) {
  const { elements, dataset } = form();
  form().scrollIntoView({ block: "nearest" });
  if (files.length > 1) return say("Drop one file at a time.");
  if (!files.length) return;
  const [{ name, size }] = files;
  if (size > dataset.most * 1e6) {
    elements.file.value = "";
    const megabytes = (Math.ceil(size / 1e5) / 10).toFixed(1);
    return say(
      `That file is ${megabytes} MB; the limit is ${dataset.most} MB. Export it with fewer pixels to a square.`,
    );
  }
  elements.file.files = files;
  say("", `Reading ${name}…`);
  form().submit();
}

document.addEventListener("dragover", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  form().classList.add("over");
});
document.addEventListener("dragleave", ({ relatedTarget }) => {
  if (!relatedTarget) form()?.classList.remove("over");
});
document.addEventListener("drop", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  form().classList.remove("over");
  send(event.dataTransfer.files);
});
document.addEventListener("change", ({ target }) => {
  if (target.id === "map-file") send(target.files);
});
// After the Back button, picking the same file must count as a change.
addEventListener("pageshow", () => {
  form()?.reset();
  form()?.querySelector("[role=status]").replaceChildren();
});
