import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { concatTransformationMatrix, PDFDocument, setTextRenderingMode, TextRenderingMode } from "@cantoo/pdf-lib";
import { range } from "es-toolkit";
import { afterAll, describe, expect, it } from "vitest";
import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { pageText } from "@/lib/documents/page-text";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { fileOf } from "@/test/raw-pdf";
import { createCompute } from "./compute";
import { fitConfig } from "./fit-config";
import { runPipeline } from "./run-pipeline";

const cacheDir = mkdtempSync(path.join(tmpdir(), "doctune-on-demand-"));
afterAll(() => rmSync(cacheDir, { recursive: true }));
const compute = createCompute(cacheDir);
const environment = { compute };

const SIZE: [number, number] = [300, 300];
const write = (page, lines) => lines.map((line, row) => page.drawText(line, { x: 15, y: 275 - 20 * row, size: 11 }));

async function typed(pages) {
  const pdf = await PDFDocument.create();
  for (const lines of pages) write(pdf.addPage(SIZE), lines);
  return fileOf(await pdf.save());
}

/** `layer` gives the lines that the scanner's own OCR made of a page. `before` draws on each sheet first. */
async function scanned(pages, layer?, before?) {
  const [file, pdf] = [await typed(pages), await PDFDocument.create()];
  for (const [index, lines] of pages.entries()) {
    const { bytes } = await compute.render({ file, page: index + 1, dpi: 200 });
    const page = pdf.addPage(SIZE);
    before?.(page);
    page.drawImage(await pdf.embedJpg(new Uint8Array(bytes)), { width: SIZE[0], height: SIZE[1] });
    page.pushOperators(setTextRenderingMode(TextRenderingMode.Invisible));
    write(page, layer?.(lines) ?? []);
  }
  return fileOf(await pdf.save());
}

async function fit(properties, documents) {
  const learned = { method: "learned" };
  const start = startingConfig(fromJsonSchema({ type: "object", properties }));
  const config = patchConfig(start, { extract: learned, classify: learned });
  return fitConfig({ config, documents: await Promise.all(documents), environment });
}

async function run(fitted, file) {
  const prediction = await runPipeline({ fitted, file, environment });
  const kept = readdirSync(path.join(cacheDir, file.hash.slice(0, 2), file.hash));
  const readByOcr = kept.flatMap((name) => {
    const [, page, extent] = name.match(/^ocr-(\d+)-\w+(?:-only-(headings|0\.\d+))?/) ?? [];
    return page ? [extent ? `${extent} of ${page}` : Number(page)] : [];
  });
  return { ...prediction, readByOcr };
}

const THANKS = ["We thank you for your custom this year", "and hope to see you again in the spring"];
const head = (number) => ["Alder Bakery and Tea Rooms", `Order number: ${number}`, ...THANKS];
const TERMS = ["Goods remain ours until they are paid for", ...THANKS];
const foot = (total) => [...THANKS, ...Array(7).fill(""), "Here is the sum of it all", `Total due: ${total}`];
const order = (number, total) => [head(number), TERMS, TERMS, foot(total)];

const ORDER = { order_number: { type: "string" }, total_due: { type: "string" } };
const orders = range(12).map(async (index) => {
  const truth = { order_number: `${48213 + 3719 * index}`, total_due: `${120 + 37 * index}.50` };
  return { file: await typed(order(truth.order_number, truth.total_due)), truth };
});
const fitted = await fit(ORDER, orders);

const withoutUsualPages = (key, value) => (key === "usualPages" ? undefined : value);

describe("single values", () => {
  it("are read from the pages where their labels lay, and the rest is there for whoever asks", async () => {
    const file = await scanned(order(55102, "310.50"));
    expect(fitted.config.learned.fields).toMatchObject({
      order_number: { usualPages: { first: 1, last: 0 }, usualDepth: 0.3 },
      total_due: { usualPages: { first: 1, last: 1 } },
    });
    const { values, details, readByOcr, pages } = await run(fitted, file);
    expect([values, readByOcr, pages]).toEqual([{ order_number: "55102", total_due: "310.50" }, [1, 4], 4]);
    expect(details["/total_due"].reasons).toContain("It was found without OCR of 2 of the pages.");
    expect(pageText((await compute.read({ file, settings: fitted.config.read }))[1])).toBe(TERMS.join("\n"));
  });

  it("are sought on every page when they are not on those", async () => {
    const { values, readByOcr } = await run(fitted, await scanned([head(55103), foot("311.50"), TERMS]));
    expect([values, readByOcr]).toEqual([{ order_number: "55103", total_due: "311.50" }, [1, 2, 3]]);
  });

  it("that may stand anywhere need no scanned attachment read once they are sure on the typed pages", async () => {
    const anywhere = JSON.parse(JSON.stringify(fitted.config, (key, value) => (key === "usualPages" ? "any" : value)));
    const pdf = await PDFDocument.create();
    for (const { path } of [await typed(order(55109, "315.50")), await scanned([TERMS])]) {
      const part = await PDFDocument.load(readFileSync(path));
      for (const page of await pdf.copyPages(part, part.getPageIndices())) pdf.addPage(page);
    }
    const { values, readByOcr } = await run({ ...fitted, config: anywhere }, fileOf(await pdf.save()));
    expect([values, readByOcr]).toEqual([{ order_number: "55109", total_due: "315.50" }, []]);
  });

  it("are taken from a scanner's poor text layer only where OCR reads the same", async () => {
    const poor = (lines) => lines.map((line) => line.replace("hope", "h~pe").replace("312.50", "812.50"));
    const { values, readByOcr } = await run(fitted, await scanned([head(55104), foot("312.50")], poor));
    expect([values, readByOcr]).toEqual([{ order_number: "55104", total_due: "312.50" }, [2]]);
  });

  it("that always stand at the top are put right from the top alone", async () => {
    const poor = (lines) => lines.map((line) => line.replace("hope", "h~pe").replace("55106", "55108"));
    const page = [...head(55106), ...foot("314.50").slice(4)];
    const { values, readByOcr } = await run(fitted, await scanned([page], poor));
    expect([values, readByOcr]).toEqual([{ order_number: "55106", total_due: "314.50" }, ["0.3 of 1"]]);
  });

  it("are put right at the foot of a page that lies upside down", async () => {
    const poor = (lines) => lines.map((line) => line.replace("hope", "h~pe").replace("55110", "55118"));
    const page = [...TERMS, ...Array(7).fill(""), ...head(55110)];
    const upsideDown = (sheet) => sheet.pushOperators(concatTransformationMatrix(-1, 0, 0, -1, ...SIZE));
    const { values } = await run(fitted, await scanned([page, foot("316.50")], poor, upsideDown));
    expect(values).toEqual({ order_number: "55110", total_due: "316.50" });
  });

  it("are not taken from hidden text that lies on ink which is no text", async () => {
    const rest = ["Total due: 317.50", ...THANKS, ...TERMS];
    const page = [head(0)[0], "_".repeat(20), "", "", "", ...rest];
    const hidden = () => [...head(55111).slice(0, 2), "", "", "", ...rest.map((line) => line.replace("hope", "h~pe"))];
    const { values } = await run(fitted, await scanned([page], hidden));
    expect(values).toEqual({ order_number: null, total_due: "317.50" });
  });

  it.each([
    ["says so", (config) => ({ ...config, read: { ...config.read, everyPage: true } })],
    ["has not learned where they lie", (config) => JSON.parse(JSON.stringify(config, withoutUsualPages))],
  ])("have every page read by a config that %s", async (name, edited) => {
    const file = await scanned([head(55100 + name.length), TERMS, foot("313.50")]);
    expect((await run({ ...fitted, config: edited(fitted.config) }, file)).readByOcr).toEqual([1, 2, 3]);
  });
});

it("reads every page for a list, though its labels all lay on the first", async () => {
  const lists = orders.map(async (each) => ({
    ...(await each),
    truth: { numbers: [(await each).truth.order_number] },
  }));
  const listing = await fit({ numbers: { type: "array", items: { type: "string" } } }, lists);
  const { values, readByOcr } = await run(listing, await scanned([head(55105), head(61877)]));
  expect([values, readByOcr]).toEqual([{ numbers: ["55105", "61877"] }, [1, 2]]);
});

describe("a class", async () => {
  const notice = (number) => ["Notice of rent review", `Tenancy ${number}`, "The landlord will raise the rent in May"];
  const examples = range(12).map(async (index) => {
    const [name, first] = index % 2 ? ["order", head(index)] : ["notice", notice(index)];
    return { file: await typed([first, TERMS]), truth: { class: name } };
  });
  const sorting = await fit({ class: { type: "string", enum: ["order", "notice"] } }, examples);

  it("is told from the headings of the first page", async () => {
    const { values, details, readByOcr, pages } = await run(sorting, await scanned([notice(77), TERMS]));
    expect([values, readByOcr, pages]).toEqual([{ class: "notice" }, ["headings of 1"], 2]);
    expect(details["/class"].reasons).toContain(
      "It was found without OCR of anything but the headings of the first page.",
    );
  });

  it("is told from the whole page where the classes share a letterhead", async () => {
    const under = (lines) => [...TERMS, "", "", ...lines];
    const letters = range(12).map(async (index) => {
      const [name, body] = index % 2 ? ["order", head(index)] : ["notice", notice(index)];
      return { file: await typed([under(body)]), truth: { class: name } };
    });
    const byBody = await fit({ class: { type: "string", enum: ["order", "notice"] } }, letters);
    const { values, readByOcr } = await run(byBody, await scanned([under(notice(79)), TERMS]));
    expect([values, readByOcr]).toEqual([{ class: "notice" }, [1]]);
  });

  it("is not told from hidden text that lies on a blank top", async () => {
    const file = await scanned([["", "", "", "", "", ...head(55107), ...TERMS]], () => [
      ...notice(80),
      ...notice(81).slice(0, 1),
    ]);
    expect((await run(sorting, file)).values).toEqual({ class: "order" });
  });

  it("is told from the next when the first is blank", async () => {
    const { values, readByOcr } = await run(sorting, await scanned([[], notice(78), TERMS]));
    expect([values, readByOcr]).toEqual([{ class: "notice" }, ["headings of 1", 1, 2]]);
  });
});
