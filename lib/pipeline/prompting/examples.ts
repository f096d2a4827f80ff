import { compact } from "es-toolkit";
import { z } from "zod";
import type { Config } from "@/lib/config/config";
import type { StageModel } from "@/lib/config/model-settings";
import { stageModels } from "@/lib/config/models-named";
import { formatCount } from "@/lib/format";
import type { Environment, Labelled } from "@/lib/pipeline/environment";
import { type LabelledPart, labelledParts } from "@/lib/pipeline/labelled-parts";
import type { LearnedResult } from "@/lib/pipeline/learned-file";
import { learnedFormat } from "@/lib/pipeline/learned-file";
import { type Content, type Image, type Text, textContent } from "@/lib/providers/model";
import { sectionsOf } from "@/lib/schema/sections";
import { targetsOf } from "@/lib/schema/targets";
import { type JsonObject, nest, valueAt } from "@/lib/values/json";
import { type ModelTask, openModelTask, show } from "./show";

type Stage = keyof ReturnType<typeof stageModels>;

const shownSchema = z.union([
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("image"), base64: z.base64() }),
]);

/** A few-shot example, whole, so that a config needs none of the documents that it was tuned on. */
const exampleSchema = z.strictObject({
  document: z.string(),
  className: z.string().nullish(),
  /** Text, and images in base64. */
  shown: z.array(
    z.custom<Text | (Omit<Image, "bytes"> & { base64: string })>((part) => shownSchema.safeParse(part).success),
  ),
  /** The labels, as far as the pages shown bear them out. */
  values: z.record(z.string(), z.json()) as z.ZodType<JsonObject>,
});
type Example = z.infer<typeof exampleSchema>;
type Examples = Partial<Record<Stage, Example[]>>;

const examplesFile = learnedFormat<Examples>({
  holds: "few-shot examples",
  schema: z.partialRecord(z.enum(["split", "classify", "extract"]), z.array(exampleSchema)),
});

/** A label that is printed only on pages left out would teach the model to invent. */
async function valuesOn(pages: number[], { fitted, environment, part }: ModelTask, labelled: LabelledPart) {
  const { schema, read } = fitted.config;
  const labels = targetsOf(schema).flatMap((target) => {
    const value = target.className === labelled.className ? valueAt(labelled.values, target.names) : undefined;
    return value === undefined ? [] : [{ target, value }];
  });
  const [traces, { lines }] = await Promise.all([
    environment.compute.trace({ part, read, values: labels }),
    environment.compute.transcribe({ part, read, form: "plain" }),
  ]);
  const isShown = (page: number | undefined) => page === undefined || pages.includes(page);
  return nest(
    labels.flatMap(({ target: { names }, value }, index) => {
      const { sources, anchors } = traces[index];
      if (Array.isArray(value))
        return { names, value: value.filter((_, row) => isShown(lines[anchors[row] ?? -1]?.page)) };
      return { names, value: isShown(sources[""]?.page) ? value : null };
    }),
  );
}

async function examplesOf(
  stage: Stage,
  settings: StageModel,
  document: Labelled,
  config: Config,
  environment: Environment,
) {
  const { file, truth } = document;
  const parts: LabelledPart[] = stage === "split" ? [{ file, values: {} }] : labelledParts(config.schema, document);
  const usable = parts.filter(({ className }) => stage !== "classify" || className !== undefined);
  return Promise.all(
    usable.map(async (labelled): Promise<Example> => {
      const part = { file, pages: labelled.pages };
      const task = await openModelTask({ fitted: { config, files: new Map() }, environment, part }, settings);
      const pages = task.transcript.pages.slice(0, settings.examples?.pages).map(({ number }) => number);
      const content = await show(task, { pages }, settings.examples?.images ? "both" : "text");
      const shown = content.map((each) => {
        if (each.type === "text") return each;
        const { bytes, ...image } = each;
        return { ...image, base64: Buffer.from(bytes).toString("base64") };
      });
      const starts = sectionsOf(truth)
        .map((section) => section.pages[0])
        .filter((page) => page > 1 && pages.includes(page));
      const values = stage === "extract" ? await valuesOn(pages, task, labelled) : { starts };
      return { document: file.hash, className: labelled.className, shown, values };
    }),
  );
}

/** The few-shot examples that a config names, as one learned file. Undefined when it names none. */
export async function learnExamples(
  config: Config,
  documents: Labelled[],
  environment: Environment,
): Promise<LearnedResult | undefined> {
  const examples: Examples = {};
  const summary: string[] = [];
  for (const [stage, settings] of Object.entries(stageModels(config)) as [Stage, StageModel | undefined][]) {
    const named = settings?.examples?.documents ?? [];
    if (!settings || named.length === 0) continue;
    const found = named.map((start) => documents.find(({ file }) => file.hash.startsWith(start)));
    const made = await Promise.all(
      compact(found).map((each) => examplesOf(stage, settings, each, config, environment)),
    );
    examples[stage] = made.flat();
    summary.push(`To ${stage}, the model is shown ${formatCount(made.length, "labelled document")}.`);
    for (const start of named.filter((_, index) => !found[index])) {
      summary.push(`${start} is not among the labelled tuning documents, and is left out.`);
    }
  }
  return summary.length > 0 ? { file: examplesFile.write(examples), summary } : undefined;
}

/** A stage's examples, never the document in hand. `answerOf` gives what the model should have answered, if anything. */
export function showExamples(
  { fitted: { config, files }, part }: ModelTask,
  stage: Stage,
  answerOf: (example: Example) => JsonObject | undefined,
): Content[] {
  const file = files.get(config.learned.examples?.file ?? "");
  return ((file && examplesFile.read(file)[stage]) ?? []).flatMap((example) => {
    const answer = example.document === part.file.hash ? undefined : answerOf(example);
    if (!answer) return [];
    const shown = example.shown.map((each): Content => {
      if (each.type === "text") return each;
      const { base64, ...image } = each;
      return { ...image, bytes: Buffer.from(base64, "base64") };
    });
    return [textContent("<example>\n"), ...shown, textContent(`\n${JSON.stringify(answer)}\n</example>\n`)];
  });
}
