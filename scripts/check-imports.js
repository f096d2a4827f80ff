// Fails an import that points up the layers or closes a cycle. Part of `npm run lint`; see docs/architecture.md.
import fs from "node:fs";
import path from "node:path";
import { parseSync } from "oxc-parser";

/** A file may import from its own row and from those below it. It belongs to the longest path that matches. */
const LAYERS = [
  ["app", "components"],
  ["worker", "cli", "library"],
  ["lib/server/api", "lib/server/mcp", "lib/server/web", "lib/server/launcher", "lib/server/operations.ts"],
  ["lib/server"],
  ["lib/server/store"],
  ["lib/optimizer", "lib/health"],
  ["lib/pipeline"],
  ["lib/assistant", "lib/proposals"],
  ["lib/learning"],
  ["lib/scoring"],
  ["lib/providers", "lib/exchange", "lib/sample"],
  ["lib/review", "lib/matching"],
  ["lib/documents"],
  ["lib/config"],
  ["lib/labels"],
  ["lib/schema"],
  ["lib/values"],
  ["lib"],
];
const FOLDERS = ["app", "components", "worker", "cli", "library", "lib", "bin", "bench", "scripts", "test", "e2e"];
const GENERATED = "lib/server/generated";
const DATABASE = /^(@prisma\/|(pg|bullmq|ioredis)$|@\/lib\/server\/generated\/)/;

const isIn = (file, folder) => `${file}/`.startsWith(`${folder}/`);
const isTest = (file) => /\.test\.tsx?$/.test(file);

function layerOf(file) {
  // The plumbing that lies loose in lib/server is what the store is built on.
  const place = /^lib\/server\/(?!operations\.ts)[^/]+$/.test(file) ? "lib/server/store" : file;
  const [longest] = LAYERS.flat()
    .filter((folder) => isIn(place, folder))
    .sort((a, b) => b.length - a.length);
  return LAYERS.findIndex((row) => row.includes(longest));
}

const files = new Set(
  FOLDERS.filter((folder) => fs.existsSync(folder))
    .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name)))
    .map((file) => file.replaceAll(path.sep, "/"))
    .filter((file) => /\.(tsx?|js)$/.test(file) && !isIn(file, GENERATED)),
);

/** Static and dynamic imports and re-exports. `to` is undefined for a package. */
function importsOf(from) {
  const source = fs.readFileSync(from, "utf8");
  const { staticImports, staticExports, dynamicImports } = parseSync(from, source).module;
  const inBrowser = isIn(from, "components") || /^["']use client["']/m.test(source);
  return [
    ...staticImports.map(({ moduleRequest, entries }) => ({
      name: moduleRequest.value,
      isType: entries.length > 0 && entries.every(({ isType }) => isType),
    })),
    ...staticExports.flatMap(({ entries }) =>
      entries.flatMap(({ moduleRequest, isType }) => (moduleRequest ? { name: moduleRequest.value, isType } : [])),
    ),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => ({ name: source.slice(start + 1, end - 1) })),
  ].map(({ name, isType }) => {
    const stem = name.startsWith(".") ? path.posix.join(from, "..", name) : name.replace(/^@\//, "");
    const to = ["", ".ts", ".tsx", "/index.ts"].map((ending) => stem + ending).find((file) => files.has(file));
    return { from, to, name, isType, inBrowser };
  });
}

function faultOf({ from, to = "", name, isType, inBrowser }) {
  if (layerOf(from) < 0 || isTest(from)) return undefined;
  if (name.startsWith("../")) return "Import from another folder as @/…";
  if (DATABASE.test(name) && !isIn(from, "lib/server")) return "Only lib/server knows the database and the queues";
  if (to && layerOf(to) < layerOf(from)) return "Imports point down the layers only";
  if (inBrowser && !isType && isIn(to, "lib/server")) return "Code for the browser takes only types from lib/server";
  if (layerOf(from) === 0 && (to === "lib/server/db.ts" || (!isType && isIn(to, "lib/server/store"))))
    return "Views call operations, which check who may";
  return undefined;
}

/** Within each folder, a subfolder counts as one whole. So a search of this graph finds both kinds of cycle. */
function siblingGraph(imports) {
  const graph = new Map();
  for (const { from, to } of imports) {
    const paths = [from.split("/"), to.split("/")];
    const depth = paths[0].findIndex((part, index) => part !== paths[1][index]);
    const [importer, imported] = paths.map((parts) => parts.slice(0, depth + 1).join("/"));
    graph.set(importer, (graph.get(importer) ?? new Map()).set(imported, `${from} imports ${to}`));
  }
  return graph;
}

function cyclesIn(graph) {
  const cycles = [];
  const seen = new Set();
  function visit(node, trail) {
    const start = trail.findIndex((step) => step.node === node);
    if (start >= 0) cycles.push(trail.slice(start).map(({ example }) => example));
    if (seen.has(node)) return;
    seen.add(node);
    for (const [next, example] of graph.get(node) ?? []) visit(next, [...trail, { node, example }]);
  }
  for (const node of graph.keys()) visit(node, []);
  return cycles;
}

const imports = [...files].flatMap(importsOf);
const problems = [
  ...imports.filter(faultOf).map((each) => `${faultOf(each)}: ${each.from} imports ${each.name}`),
  // Nothing imports a test, so it may reach anywhere.
  ...cyclesIn(siblingGraph(imports.filter(({ from, to }) => to && !isTest(from)))).map(
    (steps) => `These imports form a cycle:\n  ${steps.join("\n  ")}`,
  ),
];
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
