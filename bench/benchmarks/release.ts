import { cp, mkdir, readdir, readFile, symlink, writeFile } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import YAML from "yaml";
import { type Benchmark, type Context, documentsIn, needed, scoreOutside, timed } from "@/bench/benchmark";

const CORPORA = ["fcc-invoices", "doc-classes"];

/** Copies one in `every` of a split's documents, with their labels. Returns how many that is. */
async function copySome(from: string, to: string, every: number): Promise<number> {
  const ids = (await documentsIn(from)).sort().filter((_, index) => index % every === 0);
  await mkdir(to, { recursive: true });
  for (const name of await readdir(from))
    if (ids.includes(parse(name).name)) await cp(join(from, name), join(to, name));
  return ids.length;
}

/** The CPU seconds of a command of the DocTune in `checkout`, as a whole process. */
const cpuOf = async (checkout: string, args: string[], home: string) =>
  (await timed('node "$@"', [join(checkout, "bin/doctune.js"), ...args], home)).cpu;

/** Has a checkout learn a config from one in `every` of a corpus's tuning documents. Returns the config's path. */
async function learnedBy(checkout: string, source: string, folder: string, every: number): Promise<string> {
  await copySome(join(source, "eval"), join(folder, "eval"), every);
  await cp(join(source, "schema.json"), join(folder, "schema.json"));
  const out = join(folder, "config");
  await cpuOf(checkout, ["optimize", folder, "--out", out, "--iterations", "1"], `${folder}-home`);
  return join(out, "config.yaml");
}

async function* compareOn(context: Context, corpus: string) {
  const at = (...names: string[]) => join(context.scratch, corpus, ...names);
  const [release, test] = [needed(context, "release"), at("test")];
  const Documents = await copySome(join(context.corpora, corpus, "test"), test, context.every);
  const source = join(context.corpora, corpus);
  // The release reads every page whatever it has learned, so a few documents are enough to give it a config to time.
  const old = await learnedBy(release, source, at("release"), 5);
  await mkdir(at("now-home"));
  if (context.cache) await symlink(context.cache, at("now-home", "cache"));
  const config = await learnedBy(".", source, at("now"), 1);
  const everyPage = join(dirname(config), "every-page.yaml");
  const edited = YAML.parseDocument(await readFile(config, "utf8"));
  edited.setIn(["read", "everyPage"], true);
  await writeFile(everyPage, String(edited));

  const extract = (checkout: string, yaml: string, name: string, options: string[] = [], home = name) =>
    cpuOf(checkout, ["extract", "--config", yaml, test, "--out", at(name), ...options], at("homes", home));
  const row = (Work: string, before: number, now: number) => ({
    ...{ Work, Documents, "Release, CPU s": before.toFixed(1), "Now, CPU s": now.toFixed(1) },
    ...{ Ratio: (now / before).toFixed(2), Accuracy: "", "Reading every page": "" },
  });
  const accuracyOf = async (name: string) => (await scoreOutside(context, test, at(name))).accuracy.toFixed(1);

  const atDefaults = row(`extract on ${corpus}`, await extract(release, old, "old"), await extract(".", config, "new"));
  // Only its accuracy counts, so it may use the pages that have just been read.
  await extract(".", everyPage, "whole", [], "new");
  yield { ...atDefaults, Accuracy: await accuracyOf("new"), "Reading every page": await accuracyOf("whole") };

  const none = ["--ocr", "none"];
  if (corpus === CORPORA[0])
    yield row(
      "The same with --ocr none",
      await extract(release, old, "old-text", none),
      await extract(".", config, "new-text", none),
    );
}

/** `doctune extract` beside that of an earlier release, with nothing cached. */
export const run: Benchmark = async function* (context) {
  for (const corpus of context.only.length > 0 ? context.only : CORPORA) yield* compareOn(context, corpus);
};
