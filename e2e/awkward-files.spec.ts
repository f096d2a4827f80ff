import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { mapValues } from "es-toolkit";
import { awkwardFiles, hangingPdf, macZip, ORDER_PATTERN, pdfSaying } from "@/test/awkward-files";
import { doctune } from "@/test/server";
import { expect, test } from "./fixtures";

const CONFIG = JSON.stringify({
  schema: { task: "extraction", fields: [{ id: "order", name: "order", kind: "text" }] },
  extract: { fields: { order: { pattern: ORDER_PATTERN } } },
});

const stemOf = (name: string) => name.replace(/\.\w+$/, "");

async function writeFolder(folder: string, files: Record<string, Buffer>) {
  for (const [name, bytes] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), bytes);
  }
  return folder;
}

test("through every door, each awkward file is read rightly or refused with its cause", async ({
  page,
  call,
  app,
}, testInfo) => {
  const at = (...parts: string[]) => testInfo.outputPath(...parts);
  const { readable, refused } = await awkwardFiles(at());
  const files = mapValues({ ...readable, ...refused }, ([bytes]) => bytes);
  const expected = {
    ...mapValues(readable, ([, order]) => order),
    ...mapValues(refused, ([, cause]) => expect.stringContaining(cause)),
  };
  const folder = await writeFolder(at("Scans"), files);
  const { id: projectId } = await call("createProject", { name: "Awkward" });
  page.on("dialog", () => expect.soft("a name or a text ran as a script").toBeUndefined());

  await test.step("the browser's import, of a ZIP from a Mac", async () => {
    const labels = Object.entries(readable).map(([name, [, order]]) => [
      `${stemOf(name)}.json`,
      Buffer.from(JSON.stringify({ order })),
    ]);
    const schema = Buffer.from(JSON.stringify({ properties: { order: { type: "string" } } }));
    const buffer = await macZip({ ...files, ...Object.fromEntries(labels), "schema.json": schema });
    await page.goto(`/projects/${projectId}/import`);
    await page.getByLabel("Files to import").setInputFiles({ name: "Archive.zip", mimeType: "", buffer });
    const counts = `${2 * labels.length + 1} files imported, ${Object.keys(refused).length} not imported.`;
    await expect(page.getByText(counts)).toBeVisible({ timeout: 120_000 });
    for (const [name, [, cause]] of Object.entries(refused)) {
      await expect(page.getByRole("listitem").filter({ hasText: `/${name}` })).toContainText(cause);
    }
    await page.goto(`/projects/${projectId}/documents`);
    for (const name of Object.keys(readable)) await expect(page.getByTitle(`Archive.zip/${name}`)).toBeVisible();
  });

  const key = await test.step("a config reads every imported document as it is labelled", async () => {
    const { id: configId } = await call("createConfig", { projectId, yaml: CONFIG });
    const accuracy = async () => (await call("listConfigs", { projectId }))[0].figure?.accuracy;
    await expect.poll(accuracy, { timeout: 120_000 }).toBe(1);
    await call("approveConfig", { projectId, configId, seen: 0, note: "For the test" });
    return (await call("createApiKey", { projectId, name: "Test" })).key;
  });

  const api = async (address: string, init?: RequestInit) =>
    (await fetch(`${app.url}/api/v1/${address}`, { ...init, headers: { authorization: `Bearer ${key}` } })).json();
  const outcomesOf = ({ results }) =>
    Object.fromEntries(results.map(({ name, values, error }) => [name.replace("Scans/", ""), error ?? values.order]));

  await test.step("a batch in the browser, of a folder", async () => {
    await page.goto(`/projects/${projectId}/process`);
    await page.locator("input[webkitdirectory]").setInputFiles(folder);
    await page.waitForURL(/process\/\w+/);
    const batchId = new URL(page.url()).pathname.split("/").pop();
    expect(outcomesOf(await api(`batches/${batchId}?wait=120`))).toEqual(expected);
    await expect(page.getByRole("row", { name: "locked.pdf" })).toContainText("locked with a password");
    await expect(page.getByRole("row", { name: "<img src=x onerror=alert(1)>" })).toBeVisible();
  });

  await test.step("the REST API, with a form", async () => {
    const body = new FormData();
    for (const [name, bytes] of Object.entries(files)) body.append("file", new Blob([bytes]), name);
    expect(outcomesOf(await api("batches?wait=120", { method: "POST", body }))).toEqual(expected);
  });

  await writeFile(at("config.yaml"), CONFIG);
  await writeFile(path.join(folder, "several.zip"), await macZip({ "a.pdf": pdfSaying("A"), "b.pdf": pdfSaying("B") }));
  for (const [command, ...options] of [
    ["process", "--server", app.url],
    ["extract", "--config", at("config.yaml")],
    ["read"],
  ]) {
    await test.step(`doctune ${command}`, async () => {
      const args = [command, folder, "--out", at(command), ...options];
      const { code, stderr } = await doctune(app.home, args, { DOCTUNE_API_KEY: key });
      async function outcomeOf(name: string) {
        if (name in refused) return stderr.split("\n").find((line) => line.includes(`${name}: `));
        const text = await readFile(at(command, `${stemOf(name)}.${command === "read" ? "txt" : "json"}`), "utf8");
        return command === "read" ? new RegExp(ORDER_PATTERN).exec(text)?.[1] : JSON.parse(text).order;
      }
      const outcomes = await Promise.all(Object.keys(files).map(async (name) => [name, await outcomeOf(name)]));
      expect(Object.fromEntries(outcomes)).toEqual(expected);
      expect([code, stderr]).toEqual([1, expect.stringMatching(/several\.zip: .*(ZIP|several documents)/)]);
    });
  }
});

test("a document on which the reader hangs costs that document alone", async ({ app: _ }, testInfo) => {
  const at = (...parts: string[]) => testInfo.outputPath(...parts);
  await writeFolder(at("in"), { "hangs.pdf": hangingPdf(), "sound.pdf": pdfSaying("Order number 1") });
  const { code, stderr } = await doctune(at("home"), ["read", at("in"), "--out", at("out")], {
    DOCTUNE_HUNG_SECONDS: "3",
  });
  expect([code, stderr]).toEqual([1, expect.stringContaining("hangs.pdf: Work on this document hung")]);
  expect(await readFile(at("out", "sound.txt"), "utf8")).toContain("Order number 1");
});

test("a command that fails while a thread is in OCR ends with its one line", async ({ app: _ }, testInfo) => {
  const at = (...parts: string[]) => testInfo.outputPath(...parts);
  const scan = await readFile("test/files/accents.jpg");
  const scans = [1, 2, 3, 4, 5, 6].map((copy) => [`${copy}.jpg`, Buffer.concat([scan, Buffer.alloc(copy)])]);
  await writeFolder(at("in"), Object.fromEntries(scans));
  const { code, stderr } = await doctune(at("home"), ["read", at("in"), "--out", at("in", "1.jpg", "out")]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^doctune: .*\n$/)]);
});
