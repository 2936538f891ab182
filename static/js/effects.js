// Draws cues: on the map, or else over the portraits. Lengths are in squares, and no effect lasts over 600 ms.
const OUT = "cubic-bezier(.2, .7, .3, 1)";

function make(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

/** The layer to draw in, its unit in a figure's own lengths, and where a figure is. */
function scenery() {
  const layer = document.getElementById("map-effects");
  if (layer) {
    const find = (id) => {
      const element = document.getElementById(`token-${id}`);
      const [x, y] = element?.getAttribute("transform").match(/-?[\d.]+/g) ?? [];
      return element && { element, x: Number(x) + 0.5, y: Number(y) + 0.5 };
    };
    return { layer, unit: 1, find };
  }
  const stage =
    document.getElementById("stage-effects") ??
    document.body.appendChild(make("svg", { id: "stage-effects", "aria-hidden": true }));
  const unit = Math.max(48, document.querySelector(".figure .face")?.getBoundingClientRect().width ?? 0);
  const screen = stage.getBoundingClientRect();
  stage.setAttribute("viewBox", `0 0 ${screen.width / unit} ${screen.height / unit}`);
  const find = (id) => {
    const element = document.querySelector(`#figure-${CSS.escape(id)} .face`);
    const { x, y, width, height } = element?.getBoundingClientRect() ?? {};
    return width && { element, x: (x + width / 2) / unit, y: (y + height / 2) / unit };
  };
  return { layer: stage, unit, find };
}

export function act(cues) {
  const { layer, unit, find } = scenery();
  // All are measured before anything is drawn, so that the page is laid out once.
  const placed = cues.map((cue) => [cue, find(cue.on), cue.by && find(cue.by)]);
  const risen = new Map();

  for (const [cue, target, source] of placed) {
    if (!target) continue;
    const { effect, amount, natural, route, time } = cue;

    const draw = (name, attributes, frames, duration, wait = 0) => {
      const anchor = make("g", { transform: `translate(${target.x} ${target.y})`, class: "cue" });
      anchor.dataset.cue = effect;
      const shape = anchor.appendChild(make(name, attributes));
      layer.append(anchor);
      const animation = shape.animate(frames, { duration, delay: time + wait });
      animation.onfinish = animation.oncancel = () => anchor.remove();
      return shape;
    };
    const shift = ({ element }, offsets, duration, more) =>
      element.animate(
        { translate: offsets.map(([x, y]) => `${x * unit}px ${y * unit}px`) },
        { duration, delay: time, easing: "ease-in-out", composite: "add", ...more },
      );
    // Words that rise from one figure take turns to lean left and right.
    const rise = (words, css = "", wait = 0) => {
      const x = [0, 0.4, -0.4][(risen.set(cue.on, (risen.get(cue.on) ?? -1) + 1).get(cue.on)) % 3];
      const top = Math.max(-0.85, 0.4 - target.y);
      const at = (y, scale) => `translate(${x}px, ${y}px) scale(${scale / 50})`;
      const frames = [
        { opacity: 0, transform: at(top + 0.7, 0.5), easing: OUT },
        { opacity: 1, transform: at(top + 0.3, 1.2), offset: 0.18 },
        { opacity: 1, transform: at(top + 0.08, 1), offset: 0.85 },
        { opacity: 0, transform: at(top, 1) },
      ];
      draw("text", { class: css }, frames, 600, wait).textContent = words;
    };
    const spread = (size) => ({ opacity: [1, 1, 0], transform: ["scale(.5)", `scale(${size})`], easing: OUT });
    const ring = (size, duration, css = "", wait = 0) =>
      draw("circle", { r: 0.5, class: css }, spread(size), duration, wait);
    const sparks = (count, size, duration, css = "", wait = 0) => {
      const rays = Array.from({ length: count }, (_, index) => {
        const [x, y] = [Math.cos, Math.sin].map((of) => of((index * 2 * Math.PI) / count + 0.3));
        return `M${x * 0.42} ${y * 0.42}l${x * (index % 2 ? 0.12 : 0.22)} ${y * (index % 2 ? 0.12 : 0.22)}`;
      });
      draw("path", { d: rays.join(""), class: css }, spread(size), duration, wait);
    };

    if (route) {
      const [x, y] = route.at(-1);
      const offsets = route.map((square) => [square[0] - x, square[1] - y]);
      if (route.length < 2) continue;
      const duration = Math.min(600, 130 + 70 * route.length);
      shift(target, offsets, duration, { fill: "backwards" });
      draw("polyline", { points: offsets.join(" ") }, { opacity: [0, 0.9, 0.7, 0] }, 600);
    } else if (effect === "heal") {
      ring(1.5, 500);
      if (amount) rise(`+${amount}`);
    } else if (effect === "damage" || effect === "fall") {
      shift(target, [0, -0.1, 0.09, -0.05, 0].map((x) => [x, 0]), 260);
      if (amount) rise(amount === "0" ? "0" : `−${amount}`);
      if (effect === "damage") continue;
      ring(1.5, 600);
      sparks(12, 2.1, 600);
      const cross = { opacity: [0, 1, 1, 1, 0], transform: [2, 1, 1, 1, 1.1].map((size) => `scale(${size})`) };
      draw("path", { d: "M-.3-.3L.3.3M.3-.3L-.3.3", class: "cross" }, cross, 600);
    } else {
      const missed = effect === "miss";
      const [x, y] = source ? [source.x - target.x, source.y - target.y] : [0, -1];
      const far = Math.hypot(x, y) || 1;
      const [along, across] = [[-x / far, -y / far], [y / far, -x / far]];
      const outAndBack = (way, length) => [[0, 0], way.map((each) => each * length), [0, 0]];
      if (source) shift(source, outAndBack(along, far < 1.5 || unit > 1 ? 0.45 : -0.12), 300);
      if (source && far >= 1.5) {
        const end = missed ? along.map((each, axis) => each * 0.7 + across[axis] * 0.4) : [0, 0];
        const d = `M${x + along[0] * 0.4} ${y + along[1] * 0.4}L${end}`;
        const flight = { strokeDashoffset: [1, 0, 0, -1], opacity: [1, 1, 1, 0.3] };
        draw("path", { d, class: "shot", pathLength: 1 }, flight, 450);
      }
      if (missed) {
        shift(target, outAndBack(across, -0.25), 320, { delay: time + 80 });
        rise("Miss", "word", 120);
      } else sparks(8, 1.3, 300, "", 140);
      if (natural || effect === "critical") {
        ring(1.6, 600, "gold", 100);
        sparks(16, 2.4, 600, "gold", 100);
        draw("text", { class: "word gold" }, {
          opacity: [0, 1, 1, 1, 0],
          transform: [0.5, 1.15, 1, 1, 1].map((size) => `translateY(.95px) scale(${size / 50})`),
        }, 600, 100).textContent = natural ? "Natural 20" : "Critical";
      }
    }
  }
}

/** Its number shows once it has landed. */
export function tumble(die, index) {
  const way = index % 2 ? 1 : -1;
  const frames = [
    { transform: `translate(-.7em, -.35em) rotate(${way * 400}deg) scale(.6)`, color: "transparent" },
    { transform: `rotate(${way * 30}deg) scale(1.15)`, color: "transparent", offset: 0.6 },
    { transform: `rotate(${way * -10}deg)`, offset: 0.8 },
    { transform: "none" },
  ];
  die.animate(frames, { duration: 420 + 40 * (index % 4), easing: "ease-out" });
}
