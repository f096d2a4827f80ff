import { describe, expect, it } from "vitest";
import { readSettingsSchema } from "@/lib/config/read-settings";
import type { Found } from "@/lib/learning/found";
import type { Environment } from "@/lib/pipeline/environment";
import { byModel, compute, folder, ITEMS, object, order, setUp, TRUTH, text } from "@/test/scripted-order";
import { writeTextPdf } from "@/test/text-pdf";

describe("the cascade", () => {
  /** Stands in for a learned extractor that is unsure of some places, and wrong in them. */
  async function doubting(doubts: Record<string, unknown>): Promise<Environment["compute"]> {
    const { run } = await setUp([{ json: TRUTH }]);
    const { details } = await run(byModel());
    const [heading] = await compute.locate({
      part: { file: order },
      read: readSettingsSchema.parse({}),
      value: "Days",
    });
    const found = (pointer: string, value: unknown): Found => {
      const within = Object.entries(details).filter(([at]) => at.startsWith(pointer));
      const evidence = within.map(([at, each]) => [
        at.slice(pointer.length),
        { ...each, by: "learned", confidence: at in doubts ? 0.4 : 0.99 },
      ]);
      return { headings: [heading], value: doubts[pointer] ?? value, details: Object.fromEntries(evidence) } as Found;
    };
    const items = ITEMS.map((row, index) => ({ ...row, amount: doubts[`/items/${index}/amount`] ?? row.amount }));
    const all = [
      found("/buyer/name", TRUTH.buyer.name),
      found("/date", TRUTH.date),
      found("/total", TRUTH.total),
      found("/items", items),
    ];
    const outline = { pages: 2, awaiting: [], milliseconds: 0 };
    return {
      ...compute,
      findTargets: async () => ({ outline, found: all.map((each) => ({ ...each, milliseconds: 0 })) }),
    };
  }
  const cascade = byModel({}, { method: "cascade", cascade: { around: 1 } });

  it("calls no model when it is sure", async () => {
    const { run, requests } = await setUp([], { compute: await doubting({}) });
    expect(await run(cascade)).toMatchObject({ values: TRUTH, cost: 0 });
    expect(requests).toEqual([]);
  });

  it("sends a doubtful field with only the lines around it", async () => {
    const { run, requests } = await setUp([{ json: { total: 1234.5 } }], { compute: await doubting({ "/total": 7 }) });
    const { values, details } = await run(cascade);
    expect([values, details["/total"].by, details["/date"].by]).toEqual([TRUTH, "model", "learned"]);
    expect(/<document>\n(.*)\n<\/document>/s.exec(requests[0].last)?.[1].split("\n")).toHaveLength(4);
  });

  it("searches a long document for a value that has no likely place, and sends a short one whole", async () => {
    const filler = Array.from({ length: 55 }, () => "The usual conditions apply to this order.");
    const last = ["Delivery is due upon signature.", ...filler.slice(1)];
    const schema = object({ delivery: { type: "string", format: "date" } });
    const documents = [
      { file: await writeTextPdf(folder, [["Delivery: 2024-03-20"]]), truth: { delivery: "2024-03-20" } },
    ];
    const { run, requests } = await setUp([{ json: { delivery: null } }, { json: { delivery: null } }], {
      schema,
      documents,
    });
    for (const pages of [[filler, filler, last], [last]])
      await run(byModel({}, { method: "cascade", cascade: { below: 1 } }), await writeTextPdf(folder, pages));
    expect(requests.map(({ last }) => last.match(/usual conditions/g)?.length)).toEqual([1, 54]);
    expect(requests[0].last).toContain("due upon signature");
  });

  it("does not send a long document for a clause that nothing in it speaks of, unless the learner is unsure", async () => {
    const filler = Array.from({ length: 55 }, () => "The usual conditions apply to this order.");
    const file = await writeTextPdf(folder, [filler, filler, filler]);
    const sent = [];
    for (const confidence of [0.95, 0.6]) {
      const found = [{ value: false, details: { "": { confidence, by: "learned", page: null, box: null } } }];
      const { run, requests } = await setUp([{ json: { pets: false } }], {
        schema: object({ pets: { type: "boolean" } }),
        documents: [{ file: order, truth: { pets: true } }],
        compute: { ...compute, findTargets: async () => ({ outline: { pages: 3 }, found }) },
      });
      await run(byModel({}, { method: "cascade", cascade: { below: 1 } }), file);
      sent.push(requests.length);
    }
    expect(sent).toEqual([0, 1]);
  });

  it("sends the whole document once, where excerpts would take nearly as much", async () => {
    const doubts = { "/total": 7, "/buyer/name": "x", "/items/0/amount": 2, "/items/1/amount": 2 };
    const { run, requests } = await setUp([{ json: TRUTH }], { compute: await doubting(doubts) });
    const { values, details } = await run(cascade);
    expect([values, requests.length]).toEqual([TRUTH, 1]);
    expect([details["/items/2/item"].by, details["/date"].by]).toEqual(["model", "learned"]);
  });

  it("writes the model's answer the way that the labels are written", async () => {
    const letter = (name: string, day: number) => writeTextPdf(folder, [[`Buyer: ${name}`, `Date: ${day} March 2024`]]);
    const documents = await Promise.all(
      ["Alder Mills", "Birch Works", "Cedar Foods"].map(async (name, index) => ({
        file: await letter(name, 20 + index),
        truth: { buyer: name.toUpperCase().replace(" ", "_"), date: `2024-03-2${index}` },
      })),
    );
    const schema = object({ buyer: text, date: text });
    const { run } = await setUp([{ json: { buyer: "Elm Paper", date: "April 2, 2024" } }], { schema, documents });
    const { values } = await run(
      byModel({}, { method: "cascade", cascade: { below: 1 } }),
      await letter("Fir Tools", 9),
    );
    expect(values).toEqual({ buyer: "ELM_PAPER", date: "2024-04-02" });
  });

  it("replaces only the doubtful rows, and crops the page to them", async () => {
    const items = [{ ...ITEMS[0], days: "wrong" }, ITEMS[1]];
    const { run, requests } = await setUp([{ json: { items } }], { compute: await doubting({ "/items/1/amount": 2 }) });
    const { values, details } = await run({
      extract: { ...cascade.extract, model: { name: "scripted", input: "both" } },
    });
    expect(values).toEqual(TRUTH);
    expect([0, 1, 2].map((row) => details[`/items/${row}/item`].by)).toEqual(["learned", "model", "learned"]);
    expect(requests[0].text).toContain("Item Days Amount");
    expect(requests[0].text).not.toContain("Nordlicht");
    expect(requests[0].images).toBeGreaterThan(0);
  });
});
