import { chunk, groupBy } from "es-toolkit";
import { z } from "zod";
import type { AssessSettings } from "@/lib/config/model-settings";
import type { Evidence } from "@/lib/documents/page";
import { formatPercent } from "@/lib/format";
import type { StageRequest } from "@/lib/pipeline/environment";
import { type PlacedValue, placedValuesOf } from "@/lib/pipeline/placed-values";
import type { Effort, Fields } from "@/lib/pipeline/prediction";
import { withReason } from "@/lib/pipeline/prediction";
import type { Target } from "@/lib/schema/targets";
import { toPointer, valueAt } from "@/lib/values/json";
import { ask, objectSchema, sideBySide } from "./ask";
import { describeFields } from "./field-question";
import { inOrder, type ModelTask, openModelTask, show, wholeView } from "./show";

const MOST_VALUES_A_CALL = 100;

type Rated = PlacedValue & { target: Target };

const ratingsSchema = z.object({
  ratings: z.array(z.object({ number: z.int(), confidence: z.number().min(0).max(1), doubt: z.string().nullish() })),
});

async function rate(task: ModelTask, cells: Rated[], details: Fields["details"]) {
  const { transcript } = task;
  const pages = cells.map(({ steps }) => details[toPointer(steps)]?.page);
  // Rows can be checked against their own pages. A single value might belong anywhere.
  const known = inOrder(pages.filter((page) => typeof page === "number"));
  const isRows = known.length > 0 && cells.every(({ target }) => target.field.kind === "list");
  const rating = objectSchema({
    number: { type: "integer" },
    confidence: { type: "number" },
    doubt: { type: ["string", "null"] },
  });
  return ask(task, {
    fillings: {
      DOCUMENT: await show(task, isRows ? { pages: known } : wholeView(transcript)),
      CLASS: cells[0].target.className ?? "document",
      FIELDS: describeFields([...new Set(cells.map(({ target }) => target.field))]),
      VALUES: cells
        .map(({ steps, value }, index) => `${index + 1}. ${steps.join(".")} = ${JSON.stringify(value)}`)
        .join("\n"),
    },
    closing:
      'Answer in JSON: {"ratings": [{"number", "confidence": from 0 to 1, "doubt": a short reason, or null}]}, one for each value.',
    output: objectSchema({ ratings: { type: "array", items: rating } }),
    read(answer) {
      const given = ratingsSchema.safeParse(answer).data?.ratings ?? [];
      const ratings = cells.flatMap((cell, index) => {
        const found = given.find(({ number }) => number === index + 1);
        return found ? [{ ...found, pointer: toPointer(cell.steps) }] : [];
      });
      return ratings.length === cells.length ? ratings : undefined;
    },
  });
}

const CALL_OF: Record<AssessSettings["granularity"], (cell: Rated) => string> = {
  document: () => "",
  field: ({ target }) => `/${target.path}`,
  row: ({ target, steps }) => toPointer(steps.slice(0, target.names.length + 1)),
};

/** Has a model rate each value, if the config names one, and flags those under their threshold. */
export async function assess(
  request: StageRequest & { targets: Target[]; fields: Fields; settings: AssessSettings },
): Promise<Effort & Pick<Fields, "details">> {
  const { targets, fields, settings } = request;
  const cells = targets.flatMap((target) =>
    placedValuesOf(target, valueAt(fields.values, target.names), target.names).map((cell) => ({ ...cell, target })),
  );
  const details = { ...fields.details };
  const task = settings.model && (await openModelTask(request, settings.model));
  const groups = Object.values(groupBy(cells, CALL_OF[settings.granularity])).flatMap((group) =>
    chunk(group, MOST_VALUES_A_CALL),
  );
  const calls = task ? await Promise.all(groups.map((group) => rate(task, group, details))) : [];

  for (const { pointer, confidence, doubt } of calls.flatMap(({ result }) => result)) {
    const before: Evidence = details[pointer] ?? { confidence, page: null, box: null, by: "model" };
    const reason = `Rated ${formatPercent(confidence, 0)} by ${settings.model?.name}.${doubt ? ` ${doubt}` : ""}`;
    // A rating does not undo a failed check, or put a value on the page.
    const rated = before.flags?.length ? Math.min(confidence, before.confidence) : confidence;
    details[pointer] = { ...withReason(before, reason), confidence: rated };
  }
  const thresholds = new Map(Object.entries(settings.thresholds));
  for (const { steps, path, target } of cells) {
    const evidence = details[toPointer(steps)];
    const least = thresholds.get(path) ?? thresholds.get(target.path) ?? settings.threshold;
    if (!evidence || evidence.confidence >= least) continue;
    const flag = `Its confidence is under the config's ${formatPercent(least, 0)}.`;
    details[toPointer(steps)] = { ...evidence, flags: [...(evidence.flags ?? []), flag] };
  }
  return { ...sideBySide(calls), details };
}
