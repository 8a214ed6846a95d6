// Fails if the dashboard uses JavaScript or CSS that one of the oldest supported browsers lacks, by MDN's data.
// TypeScript tells which built-in each name refers to. ESLint's ecmaVersion holds the syntax to ES2022.
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { relative, resolve } from "node:path";
import * as css from "css-tree";
import ts from "typescript";

const OLDEST = { safari_ios: 15.4, safari: 15.4, chrome: 99, chrome_android: 99, firefox: 98 };

/** What may be used anyway, because a browser that ignores it loses nothing that matters. */
const OPTIONAL = [
  /^css\.properties\.(-webkit-.*|cursor|forced-color-adjust|overscroll-behavior|resize|text-wrap)\b/,
  /^css\.properties\.(container|mask|user-select)(\.|$)/,
  /^css\.at-rules\.media\.forced-colors$/,
  /^api\.(WakeLock|Navigator\.wakeLock)/, // awake.js asks only where it exists
  /^api\..*\.(getCapabilities|(request|cancel)VideoFrameCallback)$/, // the camera page asks first
  /^api\.Touch/, // only desktops lack it, and they have no touches to report
  /^css\.properties\.align-content\.start$/, // late only in flexbox, where it is the default anyway
];

const ADVICE = `In CSS, a newer feature is allowed:
- inside @supports, with the plain rule outside it;
- in a declaration with no var() that follows a plain declaration of the same property;
- as :has(), in a rule that only refines the layout and has no selector without it;
- as @container, in a file that also has @supports not (container-type: size).`;

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const root = process.argv[2] ?? "web/static";

/** The oldest browsers that lack a feature, given as its path in MDN's data. */
function lacking(path) {
  const support = lookUp(path)?.__compat?.support;
  if (!support || OPTIONAL.some((it) => it.test(path))) return [];
  return Object.entries(OLDEST)
    .filter(([browser, version]) => ![support[browser]].flat().some((range) => covers(range, version)))
    .map(([browser, version]) => `${browser} ${version}`);
}

function lookUp(path) {
  return path.split(".").reduce((node, key) => node?.[key], data);
}

function covers(range, version) {
  const number = (text) => parseFloat(String(text).replace("≤", ""));
  const isPlain = !range.prefix && !range.alternative_name && !range.flags;
  return isPlain && number(range.version_added) <= version && !(number(range.version_removed) <= version);
}

function* scriptFeatures() {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
  const program = ts.createProgram([...files(".js"), ...files(".d.ts")], options);
  const checker = program.getTypeChecker();

  /** The paths that a name may have in the data, if it is one of the browser's own. */
  function paths(name) {
    const declaration = checker.getSymbolAtLocation(name)?.declarations?.[0];
    if (!declaration || !program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return [];
    const member = name.text;
    if (!ts.isPropertyAccessExpression(name.parent) || name.parent.name !== name)
      return [`api.${member}`, `api.Window.${member}`, `javascript.builtins.${member}`];
    // A member may be declared on a mixin, while the data lists it under the interface that includes it.
    const owners = [declaration.parent.name?.text, name.parent.expression.getText(), "Element", "Document"];
    return owners.flatMap((owner = "") => [
      `api.${owner}.${member}`,
      `api.${owner}.${member}_static`,
      `javascript.builtins.${owner.replace(/^Readonly|Constructor$/, "")}.${member}`,
      `javascript.builtins.Intl.${owner}.${member}`,
    ]);
  }

  for (const file of program.getRootFileNames().map(program.getSourceFile)) {
    const nodes = [file];
    for (const node of nodes) {
      node.forEachChild((child) => void nodes.push(child));
      const line = file.getLineAndCharacterOfPosition(node.getStart(file)).line + 1;
      const path = ts.isIdentifier(node) ? paths(node).find(lookUp) : syntax(node);
      if (path) yield [`${file.fileName}:${line}`, path];
    }
  }
}

/** The parts of ES2022 that came later than the rest. */
function syntax(node) {
  if (ts.isClassStaticBlockDeclaration(node)) return "javascript.classes.static.initialization_blocks";
  if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text))
    return "javascript.regular_expressions.lookbehind_assertion";
  return undefined;
}

function styleFeatures(file) {
  const text = readFileSync(file, "utf8");
  const found = [];
  css.walk(css.parse(text, { positions: true, parseCustomProperty: true }), function (node, item) {
    if (this.atrulePrelude && this.atrule.name === "supports") return this.skip;
    if (hasFallback(node, item?.prev?.data)) return this.skip;
    const paths = stylePaths(node, this).filter((path) => !isRefinement(path, this.rule, text));
    found.push(...paths.map((path) => [`${file}:${node.loc?.start.line}`, `css.${path}`]));
    return undefined;
  });
  return found;
}

function hasFallback(node, previous) {
  if (node.type === "Atrule")
    return node.name === "supports" && !css.generate(node.prelude).startsWith("not");
  // With var(), a value that turns out invalid resets the property rather than leave the earlier one.
  return (
    node.type === "Declaration" && previous?.property === node.property && !/var\(/.test(css.generate(node))
  );
}

function isRefinement(path, rule, text) {
  if (path === "at-rules.container") return text.includes("@supports not (container-type: size)");
  // One unknown selector drops the whole rule.
  const selectors = path === "selectors.has" ? rule.prelude.children.toArray() : [];
  return selectors.length > 0 && selectors.every((selector) => css.generate(selector).includes(":has("));
}

function stylePaths(node, within) {
  const isNested = within.rule && (node.type === "Rule" || node.type === "Atrule" || node.type === "Raw");
  if (isNested) return ["selectors.nesting"];
  switch (node.type) {
    case "Declaration":
      return within.atrulePrelude ? [] : [`properties.${node.property}`];
    case "Identifier":
      return within.declaration ? [`properties.${within.declaration.property}.${node.name}`] : [];
    case "Function":
      return ["", "color.", "image.", "gradient."].map((group) => `types.${group}${node.name}`);
    case "Dimension":
      return [`types.length.${unitFamily(node.unit)}`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`selectors.${node.name}`];
    case "Atrule":
      return [`at-rules.${node.name}`];
    case "Feature":
      return [`at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["at-rules.media.range_syntax"];
    default:
      return [];
  }
}

function unitFamily(unit) {
  if (unit.startsWith("cq")) return "container_query_length_units";
  const size = { d: "dynamic", l: "large", s: "small" }[/^([dls])v/.exec(unit)?.[1]];
  return size ? `viewport_percentage_units_${size}` : unit;
}

function files(ending) {
  const names = readdirSync(root, { recursive: true }).filter((name) => name.endsWith(ending));
  return names.map((name) => resolve(root, name));
}

for (const [place, path] of [...scriptFeatures(), ...files(".css").flatMap(styleFeatures)]) {
  const browsers = lacking(path);
  if (browsers.length) {
    console.error(`${relative(".", place)}: ${path} is missing from ${browsers.join(", ")}`);
    process.exitCode = 1;
  }
}
if (process.exitCode) console.error(ADVICE);
