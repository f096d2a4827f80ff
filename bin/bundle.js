// Bundles the command line, the library, the threads and the web server into dist/.
import fs from "node:fs";
import { build } from "esbuild";
import { at, ROOT, read } from "./steps.js";

/** Every command and every thread loads these. As packages they are hundreds of modules, most of them unused. */
const BUNDLED = ["es-toolkit", "fastest-levenshtein", "lru-cache", "ohash", "p-limit", "stemmer", "yaml", "zod"];

/** The members of a file of weights are parsed when they are first used, which most threads never do. */
function lazyWeights({ path }) {
  const members = Object.entries(JSON.parse(fs.readFileSync(path, "utf8"))).map(([name, value]) => {
    const [key, json] = [name, JSON.stringify(value)].map((text) => JSON.stringify(text));
    return `get ${key}() { return parsed[${key}] ??= JSON.parse(${json}); }`;
  });
  return { contents: `const parsed = {}; export default { ${members.join(", ")} };` };
}

const quickToLoad = {
  name: "quick-to-load",
  setup({ onLoad }) {
    onLoad({ filter: /-weights\.json$/ }, lazyWeights);
    // esbuild cannot tell that zod's messages in other languages are unused.
    onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: 'export { default as en } from "./en.js";' }));
  },
};

/** Any package that DocTune runs on may be built into `dist` or `.next`, and its licence must go with its code. */
function licences() {
  const { packages } = JSON.parse(read("package-lock.json"));
  const isShipped = (folder) => folder === "node_modules/tailwindcss" || !packages[folder].dev;
  const folders = Object.keys(packages).filter((folder) => folder && isShipped(folder) && fs.existsSync(at(folder)));
  const notices = folders.flatMap((folder) =>
    fs
      .readdirSync(at(folder), { withFileTypes: true })
      .filter((entry) => entry.isFile() && /^(licen[cs]e|notice)/i.test(entry.name))
      .map(({ name }) => `==== ${folder.replace(/.*node_modules\//, "")} ====\n\n${read(`${folder}/${name}`)}`),
  );
  return notices.join("\n\n");
}

export async function bundle() {
  const { dependencies, devDependencies, optionalDependencies } = JSON.parse(read("package.json"));
  const packages = Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies });
  await build({
    absWorkingDir: ROOT,
    entryPoints: {
      cli: "cli/index.ts",
      library: "library/index.ts",
      thread: "lib/pipeline/thread.ts",
      web: "lib/server/web/server.ts",
    },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: packages.filter((name) => !BUNDLED.includes(name)),
    // Its build for Node is CommonJS, which cannot be bundled into an ES module.
    alias: { yaml: "./node_modules/yaml/browser/index.js" },
    plugins: [quickToLoad],
    logLevel: "silent",
  });
  fs.writeFileSync(at("dist/LICENSES.txt"), licences());
}
