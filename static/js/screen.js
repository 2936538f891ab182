// The shared screen has no hero of its own, so its window goes by all the tokens.
let drawn = new Set();
const digest = (token) => token.dataset.fragment + token.querySelector("[data-fragment]")?.dataset.fragment;

/** Those who have just moved, acted or been hurt; or else everyone, in a window that was `resized`. */
export function busy(tokens, resized) {
  const changed = tokens.filter((token) => !drawn.has(digest(token)));
  drawn = new Set(tokens.map(digest));
  return resized && !changed.length ? tokens : changed;
}

/** The largest square, in pixels, that the map's width and the spread of those squares allow. */
export function closest(squares, { clientWidth, clientHeight }, width) {
  const spread = (axis) => {
    const all = squares.map((square) => square[axis]);
    return all.length ? Math.max(...all) - Math.min(...all) + 2.5 : Infinity;
  };
  return Math.min(clientWidth / width, clientWidth / spread(0), clientHeight / spread(1));
}
