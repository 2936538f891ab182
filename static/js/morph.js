// Brings an element in line with new markup, and keeps what a person is doing in it:
// typed text, the caret, focus, open panels and scroll.

const alike = (a, b) =>
  a.nodeName === b.nodeName &&
  (a.nodeType !== Node.ELEMENT_NODE ||
    ["id", "name", "type", "action", "hx-get"].every(
      (name) => a.getAttribute(name) === b.getAttribute(name),
    ));

// A half-written form keeps its hidden fields too, since they say what the writer started from.
const held = (element) =>
  element.hasAttribute("data-keep") ||
  (element.hasAttribute("data-hold") &&
    (element.dataset.hold === "always" ||
      [...element.querySelectorAll("textarea")].some((box) => box.value !== box.defaultValue)));

// Put here by a script, as a line of chat is among the log's steps.
const isGuest = (node) => node.hasAttribute?.("data-guest");

function attributes(old, next) {
  const own = ["open", "style", "aria-invalid", "data-moved"]; // set by the person, or by script
  for (const { name } of [...old.attributes]) {
    if (!own.includes(name) && !next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (!own.includes(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function children(old, next, overrule) {
  const wanted = new Set([...next.children].map((child) => child.id).filter(Boolean));
  for (const child of [...old.children]) if (child.id && !wanted.has(child.id)) child.remove();
  let place = old.firstChild;
  for (const child of [...next.childNodes]) {
    if (isGuest(child)) continue;
    let match = place;
    // Text is matched in place only, so that it never drags an element, and its focus, out of position.
    if (child.nodeType === Node.ELEMENT_NODE) while (match && !alike(match, child)) match = match.nextSibling;
    else if (match && !alike(match, child)) match = null;
    if (!match) {
      old.insertBefore(child, place);
      continue;
    }
    while (place !== match) {
      const skipped = place;
      place = place.nextSibling;
      if (isGuest(skipped)) continue;
      if (skipped.id)
        old.append(skipped); // wanted further on
      else skipped.remove();
    }
    place = match.nextSibling;
    if (match.nodeType !== Node.ELEMENT_NODE) match.nodeValue = child.nodeValue;
    else if (!held(match) && (overrule || !match.isEqualNode(child))) morph(match, child, overrule);
  }
  while (place) {
    const extra = place;
    place = place.nextSibling;
    if (!isGuest(extra)) extra.remove();
  }
}

/** With `overrule`, the server's picks replace the person's, as when an archetype proposes a kit. */
export function morph(old, next, overrule = false) {
  const renewed = overrule && old.getAttribute("value") !== next.getAttribute("value");
  const untouched = old.matches("textarea") && old.value === old.defaultValue;
  attributes(old, next);
  children(old, next, overrule);
  // Once typed in, a box stops following its markup, even after that text is saved.
  if (untouched && old.value !== old.defaultValue) old.value = old.defaultValue;
  if (!overrule) return;
  if (old.matches("[type=radio], [type=checkbox]")) old.checked = old.defaultChecked;
  else if (old.matches("option")) old.selected = old.defaultSelected;
  else if (old.matches("input") && renewed && old !== document.activeElement) old.value = old.defaultValue;
}
