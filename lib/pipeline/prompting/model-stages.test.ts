import { chunk, range } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { modelsNamed } from "@/lib/config/models-named";
import { patchConfig } from "@/lib/config/patch";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { byModel, folder, ITEMS, ORDER, object, order, setUp, TRUTH } from "@/test/scripted-order";
import { writeTextPdf } from "@/test/text-pdf";

describe("extraction by a model", () => {
  it("fills the prompt, and traces each value to its page or flags it", async () => {
    const { run, requests } = await setUp([{ json: { ...TRUTH, buyer: { name: "Invented Ltd" } } }]);
    const fields = { "items[].days": { description: "As printed." } };
    const { values, details, cost } = await run(byModel({ input: "both", temperature: 0 }, { fields }));
    expect(values).toEqual({ ...TRUTH, buyer: { name: "Invented Ltd" } });
    expect(requests[0]).toMatchObject({ images: 2, body: { temperature: 0 } });
    expect(requests[0].text).toMatch(/- days \(text\): As printed\..*\[Page 2\].*Prints \{FIELDS\} as text/s);
    expect([details["/date"].page, details["/total"].page]).toEqual([1, 2]);
    expect(details["/items/1/amount"].box?.y0).toBeCloseTo(details["/items/1/item"].box?.y0 ?? 0, 2);
    expect(details["/buyer/name"]).toMatchObject({ page: null, flags: [expect.stringContaining("not found")] });
    expect(cost).toBeGreaterThan(0);
  });

  it.each([
    [{ text: '{"total": 12', cutOff: true }, "cut off"],
    [{ text: "I cannot help with that." }, "valid JSON"],
    [{ json: { items: "three" } }, "form that was asked for"],
    [{ json: { answer: 1 } }, "form that was asked for"],
  ])("fails the document visibly on %j, and counts what it cost", async (scripted, words) => {
    const { run } = await setUp(() => scripted);
    const prediction = await run(byModel());
    expect(prediction).toMatchObject({ failure: expect.stringContaining(words), values: {}, pages: 2 });
    expect(prediction.cost).toBeGreaterThan(0);
  });

  it("fails one document on an overflow, but stops for lack of quota or of a model", async () => {
    const { run } = await setUp([{ status: 413 }, { status: 402 }]);
    expect((await run(byModel())).failure).toContain("context");
    await expect(run(byModel())).rejects.toMatchObject({ fault: "no-quota" });
    await expect(run(byModel({ name: "absent" }))).rejects.toMatchObject({ fault: "not-set-up" });
  });

  it("shows detected tables as Markdown", async () => {
    const { run, requests } = await setUp([{ json: TRUTH }]);
    const table = await writeTextPdf(folder, [
      ["Item\tDays\tAmount", ...ITEMS.map((row) => Object.values(row).join("\t"))],
    ]);
    expect((await run(byModel({ text: "markdown" }), table)).values).toEqual(TRUTH);
    expect(requests[0].text).toContain("| Desk | ----FSS | 200 |");
  });

  it("reads fenced JSON, and blanks and flags a value of the wrong type", async () => {
    const { run } = await setUp([{ text: `\`\`\`json\n${JSON.stringify({ ...TRUTH, total: "plenty" })}\n\`\`\`` }]);
    const { values, details } = await run(byModel());
    expect(values).toEqual({ ...TRUTH, total: null });
    expect(details["/total"].flags).toEqual(['The model answered "plenty", which is not a number.']);
  });

  it("splits the schema into calls, maps encodings back, and bypasses the model where a pattern matches", async () => {
    const items = [{ item: "Lamp", days: "YYNNNNY", amount: 1 }];
    const { run, requests } = await setUp(() => ({ json: { ...TRUTH, items } }));
    const fields = {
      items: { call: "table" },
      "items[].days": { encoding: { mask: "MTWTFSS" } },
      date: { encoding: { date: "M/D/YY" } },
      total: { pattern: "^Total (\\S+)" },
    };
    const { values, details } = await run(byModel({}, { fields }));
    expect(requests.map(({ output }) => Object.keys(output?.properties ?? {}).join()).sort()).toEqual([
      "buyer,date",
      "items",
    ]);
    expect(values).toMatchObject({ date: "3/29/24", total: 1234.5, items: [{ days: "MT----S" }] });
    expect(details["/total"]).toMatchObject({ by: "rule", page: 2 });
  });

  it("places a pattern's value where it matched, though the same is printed earlier", async () => {
    const { run } = await setUp([]);
    const file = await writeTextPdf(folder, [
      ["Order", "Deposit 80.00"],
      ["Shipping 80.00", "Total 80.00"],
    ]);
    const placeBy = async (pattern: string) =>
      (await run({ extract: { fields: { total: { pattern } } } }, file)).details["/total"];
    const [shipping, total] = [await placeBy("Shipping (\\S+)"), await placeBy("Total (\\S+)")];
    expect([shipping.page, total.page]).toEqual([2, 2]);
    expect(total.box?.y0).toBeGreaterThan(shipping.box?.y0 ?? 1);
  });

  it("brings a 1,200-row table back whole, from a model that is cut off and reads past the edges of its part", async () => {
    const rows = range(1200).map((row) => ({
      item: `Part${row - (row % 2)}`,
      days: null,
      amount: row - (row % 2) + 0.5,
    }));
    const pages = chunk(rows, 60).map((page) => [
      "Item\tAmount",
      ...page.map(({ item, amount }) => `${item}\t${amount}`),
    ]);
    const { run, requests } = await setUp(({ last, output }) => {
      const items = [...last.matchAll(/^(Part\d+) (\S+)$/gm)].map(([, item, amount]) => ({
        item,
        days: null,
        amount: Number(amount),
      }));
      return output?.properties.items ? { json: { items }, cutOff: items.length > 50 } : { json: { total: null } };
    });
    const { values, details } = await run(byModel(), await writeTextPdf(folder, pages));
    expect(values.items).toEqual(rows);
    expect(details["/items/1199/amount"].page).toBe(20);
    expect(requests.at(-1)?.text).toContain("Item Amount");
  });

  it("shows examples in the asked encoding, only as far as their pages go, and never with their own document", async () => {
    const other = await writeTextPdf(folder, [["Buyer: Someone Else"]]);
    const { run, fit, requests } = await setUp(() => ({ json: TRUTH }), { documents: [{ file: order, truth: TRUTH }] });
    const examples = { documents: [order.hash.slice(0, 8)], pages: 1, images: true };
    const patch = byModel({ examples }, { fields: { "items[].days": { encoding: { mask: "MTWTFSS" } } } });
    await run(patch, other);
    await run(patch, order);
    expect(requests[0].text).toMatch(/<example>.*Nordlicht.*"total":null.*"days":"NNNNYYY".*Someone Else/s);
    expect(requests.map(({ images }) => images)).toEqual([1, 0]);
    expect(requests[1].text).not.toContain("<example>");
    const { config, files } = await fit(patch);
    expect([...files.keys()]).toEqual([config.learned.examples?.file]);
  });

  it("asks again only for the field that changed, and keeps the whole call's cost", async () => {
    const { run, requests } = await setUp(() => ({ json: TRUTH }), { fieldAnswers: new Map() });
    const before = await run(byModel());
    const after = await run(byModel({}, { fields: { date: { description: "Of the order." } } }));
    expect(Object.keys(requests[1].output?.properties ?? {})).toEqual(["date"]);
    expect(after).toMatchObject({ values: TRUTH, cost: before.cost });
    await run(byModel({ system: "Another." }));
    expect(Object.keys(requests[2].output?.properties ?? {})).toHaveLength(4);
  });

  it("has a second model rate the values, row by row, and flags those under their threshold", async () => {
    const { run, requests } = await setUp(({ last, output }) => {
      const ratings = [...last.matchAll(/^(\d+)\. (\S+) =/gm)].map(([, number, name]) => ({
        number: Number(number),
        confidence: name === "items.1.amount" ? 0.2 : 0.95,
        doubt: null,
      }));
      return { json: output?.properties.ratings ? { ratings } : TRUTH };
    });
    const assess = { model: { name: "scripted" }, granularity: "row", thresholds: { total: 0.99 } };
    const { details } = await run({ ...byModel(), assess });
    expect(requests).toHaveLength(1 + 3 + 3);
    expect(
      Object.keys(details)
        .filter((pointer) => details[pointer].flags)
        .sort(),
    ).toEqual(["/items/1/amount", "/total"]);
  });
});

describe("classification and splitting by a model", async () => {
  const classes = { enum: ["invoice", "letter"] };
  const packet = await writeTextPdf(folder, [["INVOICE 1"], ["More"], ["Dear Sir"], ["INVOICE 2"]]);
  const model = { name: "scripted" };

  it("classifies a whole document or by a vote of pages, and may say none", async () => {
    const answers = [null, "Letter", null, "letter", "menu"];
    const { run, requests } = await setUp((_, index) => ({ json: { class: answers[index] } }), {
      schema: object({ class: classes }),
    });
    const classify = { method: "model", model, classes: { letter: { description: "Opens with Dear." } } };
    expect((await run({ classify }, packet)).values).toEqual({ class: null });
    expect(requests[0].text).toContain("- letter: Opens with Dear.");
    expect((await run({ classify: { ...classify, model: { ...model, by: "page" } } }, packet)).values).toEqual({
      class: "letter",
    });
    expect((await run({ classify }, packet)).failure).toContain("form that was asked for");
  });

  it("splits, and asks nothing that a pattern settles", async () => {
    const schema = object({
      sections: {
        type: "array",
        items: object({ class: classes, pages: { type: "array", items: { type: "integer" } } }),
      },
    });
    const { run, requests } = await setUp([{ json: { starts: [3] } }, { json: { class: "letter" } }], { schema });
    const split = { method: "model", model, pattern: "^INVOICE" };
    const { values } = await run(
      { split, classify: { method: "model", model, classes: { invoice: { pattern: "^INVOICE" } } } },
      packet,
    );
    expect(values.sections).toEqual([
      { class: "invoice", pages: [1, 2] },
      { class: "letter", pages: [3] },
      { class: "invoice", pages: [4] },
    ]);
    expect(requests[0].text).not.toContain("INVOICE 2");
  });
});

describe("the config", () => {
  const start = startingConfig(fromJsonSchema(ORDER));

  it.each([
    [{ extract: { method: "model" } }, "set extract.model.name"],
    [byModel({ prompt: "{DOCUMENT} {FEILDS}" }), "There is no {FEILDS}"],
    [{ extract: { fields: { total: { pattern: "(?<=a)b(?=c)" } } } }, "no look-around"],
    [{ extract: { fields: { "items[].days": { method: "model" } } } }, "Set this on its list"],
    [{ finish: { fields: { total: { compute: "process.exit(1)" } } } }, "Expected one of sum"],
    [{ finish: { checks: { sums: { rule: "total = sum(rows[].amount)" } } } }, 'no value or column "rows[].amount"'],
    [{ outside: { pipeline: "ours", settings: { depth: { value: 30, max: 9 } } } }, "must be a number"],
  ])("refuses %j with advice", (patch, words) => {
    expect(() => patchConfig(start, patch)).toThrow(words);
  });

  it("names only the models that it would call", () => {
    const fields = { total: { method: "cascade", model: "strong" } };
    expect(modelsNamed(patchConfig(start, byModel({}, { method: "learned" })))).toEqual([]);
    expect(modelsNamed(patchConfig(start, byModel({}, { method: "learned", fields })))).toEqual(["strong"]);
  });
});
