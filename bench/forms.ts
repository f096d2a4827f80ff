import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type PDFPage, rgb } from "@cantoo/pdf-lib";
import { type Random, seededRandom } from "@/lib/random";
import { emptyPdf, INK, PageCanvas, type Paper } from "@/lib/sample/page-canvas";
import { scanPdf } from "@/lib/sample/scan";
import type { JsonObject } from "@/lib/values/json";

const YES_NO = { true: "Yes", false: "No" };

/** Each question's wordings, and its answers by the value that a label gives them. */
const QUESTIONS = {
  smoker: { asks: ["Are you a smoker?", "Smoker:"], answers: YES_NO },
  owns_home: { asks: ["Do you own your home?", "Applicant owns the home:"], answers: YES_NO },
  earlier_claims: { asks: ["Any claims in the last five years?", "Earlier claims:"], answers: YES_NO },
  cover: {
    asks: ["Level of cover:", "Which cover do you want?"],
    answers: { basic: "Basic", extended: "Extended", full: "Full cover" },
  },
  payment: {
    asks: ["Payment:", "How will you pay?"],
    answers: { card: "Credit card", debit: "Direct debit", cheque: "Cheque" },
  },
  extras: {
    asks: ["Extras:", "Tick all extras that apply:"],
    answers: { flood: "Flood", theft: "Theft", legal: "Legal costs" },
  },
};
type Name = keyof typeof QUESTIONS;

const FORM_SCHEMA = {
  type: "object",
  properties: {
    ...Object.fromEntries(
      Object.entries(QUESTIONS).map(([name, { answers }]) => {
        const choice = { type: "string", enum: Object.keys(answers) };
        return [
          name,
          answers === YES_NO ? { type: "boolean" } : name === "extras" ? { type: "array", items: choice } : choice,
        ];
      }),
    ),
    newsletter: { type: "boolean" },
  },
};

type Layout = {
  family: Paper["family"];
  size: number;
  wording: 0 | 1;
  shape: "square" | "ring";
  /** Where the answers stand: after the question, under it, in a grid with headings, or written out. */
  answers: "in line" | "captions first" | "stacked" | "grid" | "words";
  columns?: 2;
  framed?: true;
};

export const FORM_LAYOUTS = {
  inline: { family: "sans", size: 10, wording: 0, shape: "square", answers: "in line" },
  reversed: { family: "serif", size: 11, wording: 1, shape: "square", answers: "captions first" },
  stacked: { family: "sans", size: 9.5, wording: 1, shape: "ring", answers: "stacked" },
  grid: { family: "sans", size: 10, wording: 0, shape: "square", answers: "grid" },
  written: { family: "typewriter", size: 10, wording: 1, shape: "square", answers: "words" },
  /** Kept out of all tuning, of the learner and of its code. */
  unseen: { family: "serif", size: 10.5, wording: 0, shape: "square", answers: "stacked", columns: 2, framed: true },
} satisfies Record<string, Layout>;

class Form {
  private readonly side: number;

  constructor(
    private readonly canvas: PageCanvas,
    private readonly page: PDFPage,
    private readonly layout: Layout,
    private readonly random: Random,
  ) {
    this.side = layout.size;
  }

  /** With a cross or a tick as a hand makes them: never quite in place. */
  box(x: number, baseline: number, ticked: boolean): void {
    const { side, page, random } = this;
    const y = page.getHeight() - baseline - 1.5;
    const outline = { borderColor: rgb(0, 0, 0), borderWidth: 0.8 };
    if (this.layout.shape === "ring") page.drawCircle({ x: x + side / 2, y: y + side / 2, size: side / 2, ...outline });
    else page.drawRectangle({ x, y, width: side, height: side, ...outline });
    if (!ticked) return;
    const at = ([u, v]: number[]) => ({
      x: x + side * (u + (random() - 0.5) * 0.2),
      y: y + side * (v + (random() - 0.5) * 0.2),
    });
    const cross = [
      [0.1, 0.1],
      [0.9, 0.9],
      [0.1, 0.9],
      [0.9, 0.1],
    ].map(at);
    const tick = [
      [0.15, 0.55],
      [0.4, 0.2],
      [1.1, 1.15],
    ].map(at);
    const strokes = random() < 0.5 ? [cross.slice(0, 2), cross.slice(2)] : [tick.slice(0, 2), tick.slice(1)];
    for (const [start, end] of strokes)
      page.drawLine({ start, end, thickness: 1 + random() / 2, color: rgb(0.1, 0.1, 0.4) });
  }

  option(caption: string, x: number, y: number, ticked: boolean): void {
    if (this.layout.answers === "captions first") {
      this.canvas.text(caption, x + 62, y, { align: "right" });
      this.box(x + 67, y, ticked);
    } else {
      this.box(x, y, ticked);
      this.canvas.text(caption, x + this.side + 5, y);
    }
  }

  /** Returns the baseline of what follows. */
  question(name: Name, chosen: string[], x: number, y: number): number {
    const { asks, answers } = QUESTIONS[name];
    const options = Object.entries(answers).map(([value, caption]) => ({ caption, ticked: chosen.includes(value) }));
    const arrangement = this.layout.answers === "grid" && answers !== YES_NO ? "in line" : this.layout.answers;
    this.canvas.text(asks[this.layout.wording], x, y);
    if (arrangement === "words") {
      this.canvas.text(options.flatMap(({ caption, ticked }) => (ticked ? caption : [])).join(", "), x + 200, y);
      return y + 24;
    }
    for (const [index, { caption, ticked }] of options.entries()) {
      if (arrangement === "grid") this.box(x + 330 + index * 60, y, ticked);
      else if (arrangement === "stacked") this.option(caption, x + 12, y + 18 * (index + 1), ticked);
      else this.option(caption, x + 190 + index * 100, y, ticked);
    }
    return y + 28 + (arrangement === "stacked" ? 18 * options.length : 0);
  }
}

async function drawForm(layout: Layout, random: Random): Promise<{ bytes: Uint8Array; label: JsonObject }> {
  const pdf = await emptyPdf();
  const canvas = new PageCanvas(pdf, { width: 595, height: 842, ...layout });
  const form = new Form(canvas, pdf.getPage(0), layout, random);
  const [left, top] = [50 + random() * 12, 150 + random() * 20];
  canvas.text("Home insurance application (synthetic)", left, top - 80, { size: 15, bold: true });
  canvas.text(
    `Application no. ${Math.floor(100_000 + random() * 900_000)}. Answer every question that applies.`,
    left,
    top - 55,
  );
  if (layout.answers === "grid")
    for (const [index, word] of ["Yes", "No"].entries())
      canvas.text(word, left + 335 + index * 60, top - 22, { align: "centre", bold: true });

  const label: JsonObject = {};
  let [x, y] = [left, top];
  for (const [index, name] of (Object.keys(QUESTIONS) as Name[]).entries()) {
    const values = Object.keys(QUESTIONS[name].answers);
    const one = random() < 0.1 ? [] : [values[Math.floor(random() * values.length)]];
    const chosen = name === "extras" ? values.filter(() => random() < 0.4) : one;
    label[name] =
      name === "extras" ? chosen : QUESTIONS[name].answers === YES_NO && one[0] ? one[0] === "true" : (one[0] ?? null);
    if (layout.columns && index === 3) [x, y] = [left + 260, top];
    if (layout.framed) canvas.rule(x - 6, x + 235, y - 15, INK);
    y = form.question(name, chosen, x, y);
  }
  label.newsletter = random() < 0.5;
  form.box(left, y + 30, label.newsletter);
  canvas.text("Please send me the newsletter", left + layout.size + 6, y + 30);
  return { bytes: await pdf.save(), label };
}

/** Writes scanned-looking forms of some layouts, with their labels, into one split of a corpus folder. */
export async function writeForms(options: {
  folder: string;
  split: "eval" | "test";
  layouts: Layout[];
  count: number;
  seed: number;
}): Promise<void> {
  const { folder, split, layouts, count, seed } = options;
  const random = seededRandom(seed);
  await mkdir(join(folder, split), { recursive: true });
  await writeFile(join(folder, "schema.json"), JSON.stringify(FORM_SCHEMA));
  for (let index = 0; index < count; index++) {
    const { bytes, label } = await drawForm(layouts[index % layouts.length], random);
    const stem = join(folder, split, `form-${seed}-${index + 1}`);
    await writeFile(`${stem}.pdf`, await scanPdf(bytes, random));
    await writeFile(`${stem}.json`, JSON.stringify(label));
  }
}
