import { maxBy } from "es-toolkit";
import { z } from "zod";
import type { Config } from "@/lib/config/config";
import type { ClassifyModel } from "@/lib/config/model-settings";
import type { Evidence } from "@/lib/documents/page";
import { findNamed } from "@/lib/labels/typed-values";
import type { Effort } from "@/lib/pipeline/prediction";
import type { DocumentClass } from "@/lib/schema/schema";
import { ask, objectSchema, sideBySide } from "./ask";
import { CONFIDENCE } from "./evidence";
import { showExamples } from "./examples";
import { type ModelTask, show } from "./show";

/** The config's classes, each with the description that the config gives it. */
export const describedClasses = ({ schema, classify }: Config): DocumentClass[] =>
  schema.classes.map((each) => ({
    ...each,
    description: classify.classes?.[each.name]?.description ?? each.description,
  }));

export const describeClasses = (config: Config): string =>
  describedClasses(config)
    .map(({ name, description }) => `- ${name}${description ? `: ${description}` : ""}`)
    .join("\n");

const answerSchema = z.object({ class: z.string().nullable() });

async function askClass(task: ModelTask, pages: number[]) {
  const { config } = task.fitted;
  const { classes } = config.schema;
  return ask(task, {
    fillings: {
      CLASSES: describeClasses(config),
      EXAMPLES: showExamples(task, "classify", ({ className = null }) => ({ class: className })),
      DOCUMENT: await show(task, { pages }),
    },
    closing: 'Answer in JSON: {"class": the name of the class, or null if it is none of them}.',
    output: objectSchema({
      class: { anyOf: [{ type: "string", enum: classes.map(({ name }) => name) }, { type: "null" }] },
    }),
    read(answer) {
      const name = answerSchema.safeParse(answer).data?.class;
      return name ? findNamed(classes, name)?.name : name === null ? null : undefined;
    },
  });
}

export async function classifyByModel(
  task: ModelTask<ClassifyModel>,
): Promise<Effort & { name: string | null; evidence: Evidence }> {
  const { settings, transcript } = task;
  const pages = transcript.pages.slice(0, settings.pages).map(({ number }) => number);
  const calls = await Promise.all(
    (settings.by === "page" ? pages.map((page) => [page]) : [pages]).map((shown) => askClass(task, shown)),
  );
  // A page that shows no class, such as one of small print, does not outvote one that does. Ties go to the earlier page.
  const named = calls.map(({ result }) => result).filter((name) => name !== null);
  const votesFor = (name: string | null) => calls.filter(({ result }) => result === name).length;
  const name = maxBy(named, votesFor) ?? null;
  const tally = calls.length > 1 ? ` for ${votesFor(name)} of ${calls.length} pages` : "";
  const confidence = (CONFIDENCE.printed * votesFor(name)) / (named.length || calls.length);
  const reasons = [`Chosen by ${settings.name}${tally}.`];
  return { ...sideBySide(calls), name, evidence: { confidence, page: pages[0], box: null, by: "model", reasons } };
}
