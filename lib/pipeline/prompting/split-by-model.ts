import { chunk } from "es-toolkit";
import { z } from "zod";
import type { SplitModel } from "@/lib/config/model-settings";
import type { Cut } from "@/lib/learning/classes/splitter";
import { pageRuns } from "@/lib/page-runs";
import type { Effort } from "@/lib/pipeline/prediction";
import { ask, objectSchema, sideBySide } from "./ask";
import { describeClasses } from "./classify-by-model";
import { showExamples } from "./examples";
import { type ModelTask, show } from "./show";

/** A section's confidence is a product over its pages, so each page's must be high. */
const SURE = 0.97;

const answerSchema = z.object({ starts: z.array(z.int()) });

async function askStarts(task: ModelTask, pages: number[]) {
  const before = pages[0] - 1;
  return ask(task, {
    fillings: {
      CLASSES: describeClasses(task.fitted.config),
      EXAMPLES: showExamples(task, "split", ({ values }) => values),
      DOCUMENT: await show(task, { pages: [before, ...pages] }),
    },
    closing: `Answer in JSON: {"starts": the numbers of the pages after page ${before} on which a new document begins}.`,
    output: objectSchema({ starts: { type: "array", items: { type: "integer" } } }),
    read: (answer) => answerSchema.safeParse(answer).data?.starts.filter((page) => pages.includes(page)),
  });
}

/** One cut, made or not, for each of these pages. A call decides on a run of consecutive pages. */
export async function cutsByModel(task: ModelTask<SplitModel>, open: number[]): Promise<Effort & { cuts: Cut[] }> {
  const { name, pagesPerCall } = task.settings;
  const calls = await Promise.all(
    pageRuns(open)
      .flatMap((run) => chunk(run, pagesPerCall))
      .map((pages) => askStarts(task, pages)),
  );
  const starts = new Set(calls.flatMap(({ result }) => result));
  const cuts = open.map((page): Cut => {
    const reasons = starts.has(page) ? [`${name} saw a new document begin on page ${page}.`] : [];
    return { page, chance: starts.has(page) ? SURE : 1 - SURE, by: "model", reasons };
  });
  return { ...sideBySide(calls), cuts };
}
