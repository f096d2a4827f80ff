import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { inferSchema } from "@/lib/schema/infer-schema";
import { writeTextPdf } from "@/test/text-pdf";
import { createCompute } from "./compute";
import { fitConfig } from "./fit-config";
import { runPipeline } from "./run-pipeline";

const claim = (n) => ({
  class: "claim",
  fields: { claim_number: `C-${7100 + n}` },
  pages: [
    ["Motor claim form", `Claim number\tC-${7100 + n}`, "Describe the accident below", "Vehicle and driver details"],
    ["Declaration of the insured", "I confirm that this account is true", "Signature of the driver"],
  ],
});
const row = (n) => `${10 + (n % 18)}.03.2024\tRef ${4000 + n}\t${12 + n}.50\t${900 + n}.25`;
const statement = (n, length) => ({
  class: "statement",
  fields: { account: `A-${5500 + n}` },
  pages: Array.from({ length }, (_, page) => [
    ...(page === 0 ? ["Bank statement", `Account\tA-${5500 + n}`, "Date\tDetails\tAmount\tBalance"] : []),
    ...Array.from({ length: page === length - 1 ? 12 : 55 }, (_, index) => row(n + page * 60 + index)),
  ]),
});
const letter = (n) => ({
  class: "letter",
  fields: {},
  pages: [["Dear customer", `Thank you for your letter ${n}`, "Yours sincerely"]],
});

let folder: string;
let environment: { compute: ReturnType<typeof createCompute> };
let documents: Awaited<ReturnType<typeof packet>>[];

async function packet(parts) {
  let next = 1;
  const sections = parts.map((part) => ({ ...part, pages: part.pages.map(() => next++) }));
  return {
    file: await writeTextPdf(
      folder,
      parts.flatMap((part) => part.pages),
    ),
    truth: { sections },
  };
}

const learned = { method: "learned" };

async function predict(file, patch, taught = documents) {
  const config = patchConfig(startingConfig(inferSchema(taught.map(({ truth }) => truth))), patch);
  return runPipeline({ fitted: await fitConfig({ config, documents: taught, environment }), file, environment });
}

const pagesOf = ({ values }) => values.sections.map(({ pages }) => pages);

beforeAll(async () => {
  folder = await mkdtemp(path.join(tmpdir(), "doctune-sections-"));
  environment = { compute: createCompute(path.join(folder, "cache")) };
  documents = await Promise.all(
    [0, 1, 2, 3].map((n) =>
      packet(n % 2 ? [claim(n), statement(n, 2), letter(n)] : [statement(n, 1), letter(n), claim(n)]),
    ),
  );
});
afterAll(() => rm(folder, { recursive: true }));

describe("a packet", () => {
  it("is split, classified and read: two forms back to back are two, and an unnumbered table is one", async () => {
    const { file, truth } = await packet([claim(11), claim(12), statement(13, 3), letter(14)]);
    const { values, details } = await predict(file, { split: learned, classify: learned, extract: learned });
    expect(values).toEqual(truth);
    expect(details["/sections/1/fields/claim_number"].page).toBe(3);
  });

  it("keeps an attachment, which opens as no class does, with the form before it, unless strangers were labelled", async () => {
    const sketch = ["Sketch of the crossing", "North is at the top"];
    const { file, truth } = await packet([{ ...claim(11), pages: [...claim(11).pages, sketch] }, letter(12)]);
    expect(pagesOf(await predict(file, { split: { method: "cues" } }))).toContainEqual([3]);
    expect(pagesOf(await predict(file, { split: learned }))).toEqual(pagesOf({ values: truth }));

    const stranger = (...lines) => ({ class: null, fields: {}, pages: [lines] });
    const withStrangers = await Promise.all(
      ["Lentil soup", "Bus timetable", "Choir rehearsal", "Garden plan"].map((title, n) =>
        packet([claim(n), stranger(title), letter(n), statement(n, 2)]),
      ),
    );
    expect(pagesOf(await predict(file, { split: learned }, withStrangers))).toEqual([[1, 2], [3], [4]]);
  });

  it("takes shared names as a sign of one section, but still parts two forms from one person", async () => {
    const names = "Ottilie Brandvold of Tromsdalen";
    const from = (part) => ({ ...part, pages: part.pages.map((lines) => [...lines, names]) });
    const confidence = async (...parts) => {
      const { values, details } = await predict((await packet(parts)).file, { split: learned });
      expect(pagesOf({ values })).toEqual([
        [1, 2],
        [3, 4],
      ]);
      return details["/sections/1/pages"].confidence;
    };
    expect(await confidence(from(claim(11)), from(claim(12)))).toBeLessThan(
      await confidence(claim(11), from(claim(12))),
    );
  });

  it("is cut where the config says", async () => {
    const page = (n) => ["Delivery note", `Order number\t${n}`];
    const file = await writeTextPdf(folder, [page(48211), ["Terms of delivery"], page(48211), page(59377)]);
    expect(pagesOf(await predict(file, { split: { method: "every-page" } }))).toEqual([[1], [2], [3], [4]]);
    expect(pagesOf(await predict(file, { split: { method: "never" } }))).toEqual([[1, 2, 3, 4]]);
    expect(pagesOf(await predict(file, { split: { method: "never", whenChanges: "Order number" } }))).toEqual([
      [1, 2, 3],
      [4],
    ]);
  });
});

describe("a classifier", () => {
  it("knows its classes, and says none of these of a stranger", async () => {
    const one = async (part) => ({ file: await writeTextPdf(folder, part.pages), truth: { class: part.class } });
    const taught = await Promise.all([1, 2, 3].flatMap((n) => [claim(n), statement(n, 1), letter(n)]).map(one));
    const classOf = async (part) => (await predict((await one(part)).file, { classify: learned }, taught)).values.class;
    expect(await classOf(claim(9))).toBe("claim");
    expect(await classOf(statement(9, 2))).toBe("statement");
    expect(await classOf({ pages: [["Lentil soup", "Simmer gently with onions", "Serve hot"]] })).toBeNull();
  });
});
