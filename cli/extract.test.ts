import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { startModelServer } from "@/test/model-server";
import { doctune } from "@/test/server";
import { writeTextPdf } from "@/test/text-pdf";

const folder = await mkdtemp(join(tmpdir(), "doctune-extract-"));
afterAll(() => rm(folder, { recursive: true }));

const [schema, out] = [join(folder, "schema.json"), join(folder, "out")];
const properties = { invoice_number: { type: "string" }, total: { type: "number" } };
await writeFile(schema, JSON.stringify({ type: "object", properties }));
const file = await writeTextPdf(folder, [["Invoice number: A-1042", "Order number: 7731", "Total\t$1,234.50"]]);

const extract = (args, env) => doctune(join(folder, "home"), ["extract", file.path, "--out", out, ...args], env);
const written = async () => JSON.parse(await readFile(join(out, `${file.hash}.json`), "utf8"));

test("a schema alone gives values, with no config and no database", async () => {
  expect(await extract(["--schema", schema])).toMatchObject({ code: 0 });
  expect(await written()).toEqual({ invoice_number: "A-1042", total: 1234.5 });
  expect(existsSync(join(folder, "home", "postgres"))).toBe(false);
});

test("with --model, the values are that model's", async () => {
  const server = await startModelServer([{ json: { invoice_number: "7731", total: 1234.5 } }]);
  onTestFinished(server.close);
  const env = { OPENAI_BASE_URL: server.url, OPENAI_MODELS: "{name: scripted, inputPrice: 0, outputPrice: 0}" };
  expect(await extract(["--schema", schema, "--model", "scripted"], env)).toMatchObject({ code: 0 });
  expect(await written()).toEqual({ invoice_number: "7731", total: 1234.5 });
});

test.each([
  [[], "give --config with a config, or --schema"],
  [["--schema", schema, "--config", schema], "cannot be used with option '--config"],
  [["--schema", join(folder, "none.json")], "There is no file or folder at"],
  [["--schema", schema, "--model", "absent"], "No model is set up."],
])("%j is refused in one line", async (args, problem) => {
  const { code, stderr } = await extract(args);
  expect(code).toBe(1);
  expect(stderr).toContain(problem);
});
