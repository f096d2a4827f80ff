import { range } from "es-toolkit";
import type { StageModel } from "@/lib/config/model-settings";
import { compilePattern } from "@/lib/config/pattern";
import type { ReadSettings } from "@/lib/config/read-settings";
import { sourceOf } from "@/lib/documents/geometry";
import { regionMarkdown } from "@/lib/documents/layout/markdown";
import { regionsOf } from "@/lib/documents/layout/regions";
import type { Page, Source } from "@/lib/documents/page";
import { pageText } from "@/lib/documents/page-text";
import { rewrite } from "@/lib/learning/fields/rewrite";
import { findPrinted } from "@/lib/learning/find-printed";
import { proposeFields } from "@/lib/proposals/propose-fields";
import type { Target } from "@/lib/schema/targets";
import type { Json, Scalar } from "@/lib/values/json";
import type { LearnedFile } from "./learned-file";
import { targetFile } from "./learned-formats";
import type { Part } from "./part";
import { passagesAbout } from "./passages-about";
import type { OnPart, PageReader } from "./reading-jobs";
import { type TraceJob, traceValue } from "./trace";

export type TextLine = Source & { text: string };

/** A document as a model is shown it. A line is known by its index in `lines`. */
export type Transcript = { pages: (Pick<Page, "number" | "turn"> & { markdown?: string })[]; lines: TextLine[] };

function transcriptOf(pages: Page[], form: StageModel["text"]): Transcript {
  const lines = pages.flatMap((page) => {
    const texts = pageText(page, form === "layout" ? form : "plain").split("\n");
    return page.lines.map((words, index) => ({ ...sourceOf(page, words), text: texts[index] }));
  });
  const markdownOf = (page: Page) =>
    form === "markdown" ? regionsOf(page).map(regionMarkdown).join("\n\n") : undefined;
  return { pages: pages.map((page) => ({ number: page.number, turn: page.turn, markdown: markdownOf(page) })), lines };
}

const MOST_MATCHES = 5000;

/** `lines` are those that the text lies on, by their index in the whole document. */
type Match = { text: string; page: number; lines: number[] };

/** Each match's first group, or all of it when the pattern has none. */
function matchesIn(pages: Page[], pattern: string): Match[] {
  const compiled = compilePattern(pattern);
  const group = Math.min(1, compiled.groupCount());
  const matches: Match[] = [];
  let firstLine = 0;
  for (const page of pages) {
    const whole = pageText(page);
    const lineAt = (index: number) => firstLine + whole.slice(0, index).split("\n").length - 1;
    const matcher = compiled.matcher(whole);
    while (matches.length < MOST_MATCHES && matcher.find()) {
      const text = matcher.group(group)?.trim();
      if (!text) continue;
      const lines = range(lineAt(matcher.start(group)), lineAt(matcher.end(group)) + 1);
      matches.push({ text, page: page.number, lines });
    }
    firstLine += page.lines.length;
  }
  return matches;
}

/** The work on pages that the model stages and the proposal of fields hand to the thread pool. */
export const pageJobs = (pagesOf: PageReader) => ({
  transcribe: async ({ part, read, form }: OnPart<{ form: StageModel["text"] }>) =>
    transcriptOf(await pagesOf(part, read), form),

  match: async ({ part, read, pattern }: OnPart<{ pattern: string }>) => matchesIn(await pagesOf(part, read), pattern),

  locate: async ({ part, read, value }: OnPart<{ value: Scalar }>) => findPrinted(await pagesOf(part, read), value),

  async findPassages({ part, read, targets, most }: OnPart<{ targets: Target[]; most: number }>) {
    const pages = await pagesOf(part, read);
    return targets.map((target) => passagesAbout(pages, target, most));
  },

  /** A model's value in the writing that was learned for its field. */
  async rewrite({ part, read, learned, value }: OnPart<{ learned: LearnedFile; value: Json }>) {
    const target = targetFile.read(learned);
    return target.kind === "field" ? rewrite(target.model, await pagesOf(part, read), value) : value;
  },

  proposeFields: async ({ parts, read }: { parts: Part[]; read: ReadSettings }) =>
    proposeFields(await Promise.all(parts.map((part) => pagesOf(part, read)))),

  async trace({ part, read, values }: OnPart<{ values: TraceJob[] }>) {
    const pages = await pagesOf(part, read);
    return values.map((value) => traceValue(pages, value));
  },
});
