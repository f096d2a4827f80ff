import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { countBy, uniqBy } from "es-toolkit";
import pLimit from "p-limit";
import { checkDocumentSize } from "@/lib/documents/limits";
import type { DocumentFile } from "@/lib/documents/page";
import { DocTuneError } from "@/lib/errors";
import { isClutter, isMail } from "@/lib/exchange/file-names";
import { formatCount } from "@/lib/format";
import { THREADS } from "@/lib/machine";
import { isFolder } from "./is-folder";

/** `name` is the path below the folder that was given, or else the file's own name. */
type Input = { source: string; name: string };

const LIES_BESIDE_DOCUMENTS = /\.(json|jsonl|md|txt|csv|xlsx|ya?ml)$/i;

async function inputsAt(source: string): Promise<Input[]> {
  if (!(await isFolder(source))) return [{ source, name: path.basename(source) }];
  return (await readdir(source, { recursive: true, withFileTypes: true }))
    .filter((entry) => !entry.isDirectory() && !LIES_BESIDE_DOCUMENTS.test(entry.name))
    .map((entry) => path.join(entry.parentPath, entry.name))
    .map((file) => ({ source: file, name: path.relative(source, file) }))
    .filter(({ name }) => !isClutter(name.split(path.sep).join("/")))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** Each output's name without its ending. Documents whose names would clash keep their extension, then their folder. */
function outputStems(inputs: Input[]): string[] {
  const namings = [
    ({ name }: Input) => name,
    ({ source }: Input) => path.relative(path.parse(path.resolve(source)).root, path.resolve(source)),
  ];
  return namings.reduce(
    (stems, longer) => {
      const uses = countBy(stems, (stem) => `/${stem.toLowerCase()}`);
      return stems.map((stem, index) => (uses[`/${stem.toLowerCase()}`] > 1 ? longer(inputs[index]) : stem));
    },
    inputs.map(({ name }) => path.join(path.dirname(name), path.parse(name).name)),
  );
}

const CHUNK_BYTES = 2 ** 20;

export async function documentFile(source: string): Promise<DocumentFile> {
  const refuse = (cause: NodeJS.ErrnoException): never => {
    throw new DocTuneError("unreadable", `${source} cannot be opened (${cause.code}).`, { cause });
  };
  const { size } = await stat(source).catch(refuse);
  checkDocumentSize(size);
  const hash = createHash("sha256");
  await pipeline(createReadStream(source, { highWaterMark: Math.min(size, CHUNK_BYTES) }), hash).catch(refuse);
  return { hash: hash.digest("hex"), path: path.resolve(source) };
}

/** Hands over each attachment of an e-mail as a file, which lasts only until `use` is done with it. */
async function eachAttachment(source: string, use: (name: string, file: string) => Promise<void>): Promise<void> {
  const { readMail } = await import("@/lib/exchange/mail");
  const attachments = await readMail({ name: source, path: (await documentFile(source)).path });
  const folder = await mkdtemp(path.join(tmpdir(), "doctune-mail-"));
  try {
    for (const [index, { name, bytes }] of attachments.entries()) {
      const file = path.join(folder, String(index));
      await writeFile(file, bytes);
      await use(name, file);
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/**
 * Writes what `work` makes of each document, keyed by file ending, into `out`.
 * A bad document is named with its cause and the rest go on; the command then fails.
 */
export async function writeEachDocument(options: {
  sources: string[];
  out: string;
  work: (file: DocumentFile) => Promise<Record<string, string>>;
}): Promise<void> {
  const { sources, out, work } = options;
  const inputs = uniqBy((await Promise.all(sources.map(inputsAt))).flat(), ({ source }) => path.resolve(source));
  if (inputs.length === 0) throw new DocTuneError("not-found", `There are no documents in ${sources.join(", ")}.`);
  const stems = outputStems(inputs);
  let [done, failed, total] = [0, 0, inputs.length];

  async function write(source: string, stem: string): Promise<void> {
    for (const [ending, text] of Object.entries(await work(await documentFile(source)))) {
      if (path.dirname(stem) === path.dirname(path.resolve(source)) && existsSync(stem + ending)) {
        throw new DocTuneError(
          "conflict",
          `${stem + ending} lies beside it and may be its labels. Give another --out.`,
        );
      }
      await mkdir(path.dirname(stem), { recursive: true });
      await writeFile(stem + ending, text);
    }
  }

  const goingOn = (name: string) => (error: unknown) => {
    if (!(error instanceof DocTuneError) || !["unreadable", "too-large", "conflict"].includes(error.code)) throw error;
    failed++;
    console.error(`${name}: ${error.message}`);
  };

  /** An e-mail's results go in a folder of its name. */
  async function writeAttachments(source: string, folder: string): Promise<void> {
    let count = 0;
    await eachAttachment(source, (name, file) => {
      if (count++ > 0) total++;
      return write(file, path.join(folder, name)).catch(goingOn(`${source}: ${name}`));
    });
  }

  // Enough in hand that no thread, and no model, waits for the next file.
  await pLimit(Math.max(16, 4 * THREADS)).map(inputs, async ({ source }, index) => {
    await (isMail(source) ? writeAttachments : write)(source, path.resolve(out, stems[index])).catch(goingOn(source));
    if (process.stderr.isTTY) process.stderr.write(`${++done} of ${inputs.length} documents\r`);
  });
  if (failed > 0)
    throw new DocTuneError("unreadable", `${failed} of ${formatCount(total, "document")} gave no result.`);
  console.error(`Wrote the results for ${formatCount(total, "document")} to ${out}`);
}

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
