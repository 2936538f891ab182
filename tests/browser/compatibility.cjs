// Prints what the named files use that a browser of ours lacks, by MDN's compatibility data.
const { readFileSync } = require("node:fs");
const { extname } = require("node:path");
const { api, css, html, javascript } = require("@mdn/browser-compat-data");
const acorn = require("acorn");
const { full } = require("acorn-walk");
const csstree = require("css-tree");

const BROWSERS = { safari_ios: 16.0, firefox: Infinity, chrome: Infinity };

/** The first browser that lacks the feature, if MDN knows it. */
function lacking(feature, prefix) {
  const support = feature?.__compat?.support;
  if (!support) return;
  const has = (each, version) =>
    parseFloat(String(each.version_added).replace("≤", "")) <= version &&
    !(each.version_removed && parseFloat(each.version_removed) <= version) &&
    !each.flags &&
    !each.alternative_name &&
    (!each.prefix || each.prefix === prefix);
  return Object.keys(BROWSERS).find(
    (name) => ![support[name]].flat().some((each) => has(each, BROWSERS[name])),
  );
}

/** Features by name, at any depth. */
function index(tree, found = new Map()) {
  for (const [name, feature] of Object.entries(tree)) {
    if (name === "__compat") continue;
    found.set(name, [...(found.get(name) ?? []), feature]);
    index(feature, found);
  }
  return found;
}
const TYPES = index(css.types);
const MEMBERS = index({ api, builtins: javascript.builtins });

/** Without types, a name is at fault only if every feature so called is. */
const anyOf = (features = []) => features.find((each) => !lacking(each)) ?? features[0];

function styles(source, check) {
  const onParseError = (error) => check("nesting, or a slip", error.line, css.selectors.nesting);
  csstree.walk(
    csstree.parse(source, { positions: true, parseCustomProperty: true, onParseError }),
    function (node) {
      const { type, name, property, unit } = node;
      const line = node.loc?.start.line;
      if (type === "Atrule" && name === "supports") return this.skip;
      if (this.rule && ["Rule", "Atrule"].includes(type))
        check("nesting, or a slip", line, css.selectors.nesting);
      if (type === "Atrule") check(`@${name}`, line, css["at-rules"][name]);
      if (type === "Feature") check(name, line, css["at-rules"].media[name]);
      if (type === "FeatureRange" && this.atrule.name === "media")
        check("range syntax", line, css["at-rules"].media.range_syntax);
      if (type.startsWith("Pseudo")) check(`:${name}`, line, css.selectors[name]);
      if (type === "Function") check(`${name}()`, line, anyOf(TYPES.get(name)));
      if (type === "Dimension") check(unit, line, css.types.length[unit]);
      if (type === "Identifier" && name === "from" && this.function)
        check("relative colours", line, css.types.color.rgb.relative_syntax);
      if (type === "Identifier" && this.declaration)
        check(
          `${this.declaration.property}: ${name}`,
          line,
          css.properties[this.declaration.property]?.[name],
          "-webkit-",
        );
      if (type === "Declaration") {
        const twin = this.block?.children.some((each) => each.property === `-webkit-${property}`);
        const known = this.rule ? css.properties : css["at-rules"][this.atrule.name];
        check(property, line, known?.[property], twin ? "-webkit-" : undefined);
      }
    },
  );
}

function nodesOf(source) {
  const nodes = [];
  const tree = acorn.parse(source, { ecmaVersion: 2022, sourceType: "module", locations: true });
  full(tree, (node) => nodes.push(node));
  return nodes;
}

// Names that the scripts define are their own, whatever a browser calls so.
const files = process.argv.slice(2);
const own = new Set(
  files
    .filter((file) => extname(file) === ".js")
    .flatMap((file) => nodesOf(readFileSync(file, "utf8")))
    .flatMap((node) => [node.id?.name, node.key?.name, node.local?.name]),
);

function script(source, check) {
  for (const node of nodesOf(source)) {
    const line = node.loc.start.line;
    if (node.type === "StaticBlock")
      check("static {}", line, javascript.classes.static.initialization_blocks);
    if (/\(\?<[=!]/.test(node.regex?.pattern))
      check("lookbehind", line, javascript.regular_expressions.lookbehind_assertion);
    if (node.type === "Identifier" && !own.has(node.name))
      check(node.name, line, api[node.name] ?? javascript.builtins[node.name]);
    if (node.type === "CallExpression" && node.callee.name && !own.has(node.callee.name))
      check(node.callee.name, line, api.Window[node.callee.name]);
    if (typeof node.value === "string")
      for (const [, name] of node.value.matchAll(/:([a-z-]+)/g)) check(`:${name}`, line, css.selectors[name]);
    if (node.type === "MemberExpression" && !node.computed && node.object.property?.name !== "dataset") {
      const [owner = "", name] = [node.object.name, node.property.name];
      const known = api[owner]?.[`${name}_static`] ?? javascript.builtins[owner]?.[name];
      const global = { document: api.Document, navigator: api.Navigator, window: api.Window }[owner]?.[name];
      check(name, line, known ?? global ?? (own.has(name) ? undefined : anyOf(MEMBERS.get(name))));
    }
  }
}

function markup(source, check) {
  for (const { 1: tag, 2: rest, index: at } of source.matchAll(/<([a-z]+)((?:\{%.*?%\}|"[^"]*"|[^>])*)>/g)) {
    const line = source.slice(0, at).split("\n").length;
    check(`<${tag}>`, line, html.elements[tag]);
    for (const name of rest.replace(/\{%.*?%\}|\{\{.*?\}\}|"[^"]*"/g, " ").match(/[a-z-]+/g) ?? [])
      check(name, line, html.elements[tag]?.[name] ?? html.global_attributes[name]);
  }
}

const faults = [];
for (const file of files) {
  const read = { ".css": styles, ".js": script }[extname(file)] ?? markup;
  read(readFileSync(file, "utf8"), (feature, line, data, prefix) => {
    const browser = lacking(data, prefix);
    if (browser) faults.push({ feature, place: `${file}:${line}`, browser });
  });
}
console.log(JSON.stringify(faults));
