// The page as a whole: fetching it again, and moving to another address without a reload.
import { morph } from "./morph.js";
import { watchForMoves } from "./moved.js";

export const page = () => document.getElementById("page");
export const revision = () => Number(page().dataset.revision);
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
export const announce = (name) => document.dispatchEvent(new Event(name));

/** Ends a task, as a slow phone hears no tap during one. */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** Browsers remember an import that failed, so a script is imported only once it has been fetched. */
async function importWhenThere(url) {
  while (!(await fetch(url).then((got) => got.ok && got.text(), () => false))) await pause(2000);
  return import(url);
}
const scripts = {};
export const script = (name) => (scripts[name] ??= importWhenThere(new URL(`${name}.js`, import.meta.url)));

export function notify(text) {
  document.getElementById("connection").textContent = text;
}

/** Takes pairs of an element and its new markup. */
export function redraw(pairs, overrule) {
  const focused = pairs.some(([old]) => old.contains(document.activeElement)) && document.activeElement;
  const region = focused && focused.closest(".dock, main");
  watchForMoves(overrule);
  for (const [old, next] of pairs) {
    morph(old, next, overrule);
    htmx.process(old);
  }
  if (focused && document.activeElement === document.body) {
    const heir = region?.isConnected ? region : document.querySelector("main");
    (focused.isConnected ? focused : heir).focus({ preventScroll: true });
    if (document.activeElement === document.body)
      document.querySelector("main").focus({ preventScroll: true });
  }
  announce("redrawn");
}

export let ended = false;

async function load(url, ifChanged) {
  if (ended) return;
  let response, html;
  try {
    const headers = ifChanged ? { "X-Revision": revision() } : {};
    response = await fetch(url, { headers, cache: "no-store", signal: AbortSignal.timeout(10000) });
    html = await response.text();
    if (response.status >= 500) throw new Error(response.statusText);
  } catch {
    notify("No connection. This page will catch up by itself.");
    return;
  }
  notify("");
  if (document.body.dataset.live === "polled") announce("polled"); // for what changes no revision
  if (response.status === 204) return;
  const next = parse(html).getElementById("page");
  await pause();
  if (!response.ok) {
    ended = true;
    // The page's subject may be gone, as when a fight's start is undone, while the campaign is not.
    const { home } = page().dataset;
    if (home && (await fetch(home).catch(() => null))?.ok) return location.assign(home);
    notify("Your access to this page has ended.");
    if (next) page().replaceWith(next);
  } else if (new URL(response.url).pathname !== location.pathname) {
    ended = true;
    location.assign(response.url); // signed out
  } else {
    history.replaceState(null, "", response.url + location.hash);
    const revised = next.dataset.revision !== page().dataset.revision;
    watchForMoves(!ifChanged);
    redraw([[page(), next]]);
    if (revised) announce("revised");
    announce("fetched");
    await pause();
    announce("settled");
  }
}

// One request at a time, each from the address that the last one left.
let queue = Promise.resolve();
let refreshQueued = false;
let pending = 0;

export function enqueue(job) {
  document.body.toggleAttribute("data-busy", ++pending > 0);
  return (queue = queue
    .then(job)
    .catch(reportError)
    .then(() => document.body.toggleAttribute("data-busy", --pending > 0)));
}

export function refresh() {
  if (refreshQueued) return queue;
  refreshQueued = true;
  return enqueue(() => {
    refreshQueued = false;
    return load(location.href, true);
  });
}

/** A change that this person asked for, which may therefore move the view. */
export async function navigate(url) {
  await load(url, false);
  announce("navigated");
}

export const go = (url) => enqueue(() => (url ? navigate(url) : load(location.href, false)));

/** Adds to what the address already says. A value that is missing is taken out. */
export function amend(values) {
  return enqueue(() => {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries(values)) {
      if (value === undefined) url.searchParams.delete(name);
      else url.searchParams.set(name, value);
    }
    return navigate(url);
  });
}
