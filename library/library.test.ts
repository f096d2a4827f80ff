import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { afterAll, expect, test, vi } from "vitest";
import { isDocTuneError, loadConfig } from "@/bin/library.js";
import { configFolderEntries, readConfig } from "@/lib/pipeline/config-folder";
import { zipOf } from "@/lib/server/http/download";

const ORDERS = "test/version-1/frozen/orders";
const order = (number) => readFile(`${ORDERS}/new/${number}.pdf`);
const valuesOf = async (number) => JSON.parse(await readFile(`${ORDERS}/extracted/${number}.json`, "utf8"));

const folder = await mkdtemp(join(tmpdir(), "doctune-library-"));
afterAll(() => rm(folder, { recursive: true }));
vi.stubEnv("TMPDIR", folder);
vi.stubEnv("DOCTUNE_HOME", join(folder, "home"));
const filesIn = async (path) =>
  (await readdir(path, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile());

const entries = configFolderEntries(await readConfig(`${ORDERS}/config`));
const zipped = (files) => buffer(zipOf(files));

test("a downloaded ZIP reads documents at once, equal ones too, and leaves no file behind", async () => {
  const { extract } = await loadConfig(await zipped(entries));
  const results = await Promise.all([15, 16, 15].map(async (number) => extract(await order(number))));
  expect(results.map(({ values }) => values)).toEqual(await Promise.all([15, 16, 15].map(valuesOf)));
  const details = Object.values(results[0].details);
  expect(results[0]).toMatchObject({ pages: 1, cost: 0, needsReview: details.some(({ review }) => review) });
  expect(details).toContainEqual(expect.objectContaining({ page: 1, box: expect.any(Object) }));

  // What OCR finds is always written down, for the other threads.
  expect(await extract(await readFile("test/files/one-accent.jpg"))).toMatchObject({ pages: 1 });
  const refusal = await extract(new TextEncoder().encode("Not a document").buffer).catch((error) => error);
  expect([isDocTuneError(refusal), refusal.code]).toEqual([true, "unreadable"]);
  // With its telemetry on, ONNX Runtime would leave a file here too.
  expect(await filesIn(folder)).toEqual([]);
});

test("a program ends by itself, and takes its temporary folder with it", async () => {
  const [zip, scratch] = [join(folder, "again.zip"), join(folder, "scratch")];
  await mkdir(scratch);
  await writeFile(zip, await zipped(entries.map((entry) => ({ ...entry, path: `config-3/${entry.path}` }))));
  const program = `
    import { readFile } from "node:fs/promises";
    import { loadConfig } from "doctune";
    const { extract } = await loadConfig(process.argv[1]);
    console.log(JSON.stringify((await extract(await readFile("${ORDERS}/new/17.pdf"))).values));`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program, zip], {
    env: { ...process.env, TMPDIR: scratch },
  });
  expect(JSON.parse(stdout)).toEqual(await valuesOf(17));
  expect(await readdir(scratch)).toEqual([]);
});

test("what is not a config, an option or a document is refused with its cause", async () => {
  await expect(loadConfig("nowhere")).rejects.toThrow("Cannot read nowhere.");
  await expect(loadConfig(await order(15))).rejects.toThrow("not a whole ZIP");
  await expect(loadConfig(await zipped(entries.slice(0, 2)))).rejects.toThrow("This ZIP has no learned/");
  await expect(loadConfig(`${ORDERS}/config`, { ocr: "best" })).rejects.toThrow("at ocr");
  const { extract } = await loadConfig(`${ORDERS}/config/config.yaml`);
  await expect(extract("15.pdf")).rejects.toThrow("Give the document's bytes");
  await expect(extract(new Uint8Array())).rejects.toThrow("This file is empty.");
});
