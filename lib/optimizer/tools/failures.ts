import { groupBy, uniq } from "es-toolkit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import type { Result } from "@/lib/optimizer/measure";
import { belongsTo } from "@/lib/schema/targets";
import type { Cell } from "@/lib/scoring/score";
import { ERROR_KINDS } from "@/lib/scoring/score";
import { handleById, placeOf, quoted, section } from "./wording";
import {
  benchTool,
  documentNamed,
  handleSchema,
  iterationNumbered,
  iterationSchema,
  readable,
  type Workbench,
} from "./workbench";

export type Failure = { cell: Cell; result: Result };

export const failuresIn = (results: Result[]): Failure[] =>
  results.flatMap((result) =>
    result.cells.filter(({ outcome }) => outcome !== "right").map((cell) => ({ cell, result })),
  );

function failureLine({ cell, result }: Failure, handle: string | undefined): string {
  const { failure, details } = result.prediction;
  if (failure !== null) return `- ${handle} ${placeOf(cell)}: the document failed: ${quoted(failure, 300)}`;
  const evidence = details[cell.actualAt ?? ""];
  const facts = evidence && [
    `by ${evidence.by}`,
    `confidence ${evidence.confidence.toFixed(2)}`,
    ...(evidence.page === null ? [] : [`page ${evidence.page}`]),
    ...(evidence.flags ?? []).map((flag) => quoted(flag)),
  ];
  return `- ${handle} ${placeOf(cell)}: ${cell.outcome}, expected ${quoted(cell.expected)}, got ${quoted(cell.actual)}${facts ? ` (${facts.join(", ")})` : ""}`;
}

/** One from each document before a second from any, so that a long table does not crowd out the rest. */
function spread(failures: Failure[]): Failure[] {
  const byDocument = Object.values(groupBy(failures, ({ result }) => `of ${result.id}`));
  return byDocument
    .flatMap((own) => own.map((failure, rank) => ({ failure, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ failure }) => failure);
}

const GROUPINGS = {
  field: ({ cell }: Failure) => cell.field,
  kind: ({ cell }: Failure) => cell.outcome,
  segment: ({ result }: Failure) => `segment ${quoted(result.segment)}`,
};

/** Equal shares for groups whose sizes descend, at least one each. What a small group leaves goes to the larger. */
function sharedOut(total: number, sizes: number[]): number[] {
  const shares: number[] = [];
  for (let left = total, index = sizes.length - 1; index >= 0; index--) {
    shares[index] = Math.min(sizes[index], Math.max(1, Math.floor(left / (index + 1))));
    left -= shares[index];
  }
  return shares;
}

const MOST_GROUPS = 60;

/** The largest groups first, with about `examples` lines shared between them. */
export function failureLines(
  bench: Workbench,
  failures: Failure[],
  by: keyof typeof GROUPINGS,
  examples: number,
): string[] {
  const handles = handleById(bench);
  const groups = Object.entries(groupBy(failures, GROUPINGS[by]))
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_GROUPS);
  const sizes = groups.map(([, group]) => group.length);
  const shares = sharedOut(examples, sizes);
  return groups.flatMap(([name, group], index) => {
    const documents = new Set(group.map(({ result }) => result.id)).size;
    const shown = spread(group).slice(0, shares[index]);
    return [
      `\n## ${name}: ${formatCount(group.length, "error")} in ${formatCount(documents, "document")}${shown.length < group.length ? ` (${shown.length} shown)` : ""}`,
      ...shown.map((failure) => failureLine(failure, handles.get(failure.result.id))),
    ];
  });
}

const CONFIDENCE_STEPS = [0.3, 0.5, 0.7, 0.9, 0.99];

/** What each threshold of a cascade would send, and how much of that is wrong. */
function doubtLine(results: Result[], field: string): string {
  const cells = results.flatMap(({ cells, prediction }) =>
    cells.flatMap((cell) => {
      const evidence = cell.field === field ? prediction.details[cell.actualAt ?? ""] : undefined;
      return evidence ? { confidence: evidence.confidence, isWrong: cell.outcome !== "right" } : [];
    }),
  );
  const steps = CONFIDENCE_STEPS.map((step) => {
    const under = cells.filter(({ confidence }) => confidence < step);
    return `${step}: ${under.filter(({ isWrong }) => isWrong).length}/${under.length}`;
  });
  return `- ${field}: ${steps.join(", ")}`;
}

export const failures = benchTool({
  name: "failures",
  description:
    "The wrong cells of the best config, grouped, with expected against actual. Kinds: missing (left blank), invented (should be blank), wrong, format (the same value written another way), failed (the document gave no result).",
  input: z.strictObject({
    groupBy: z.enum(["field", "kind", "segment"]).default("field"),
    field: z.string().optional().describe("Only this field, list or column."),
    kind: z.enum(ERROR_KINDS).optional(),
    segment: z.string().optional(),
    document: handleSchema.optional(),
    iteration: iterationSchema.optional().describe("Another iteration's errors, a discarded one's too."),
    limit: z.int().min(1).max(150).default(40),
  }),
  async run({ groupBy: by, field, kind, segment, document, iteration: number, limit }, bench) {
    const iteration = iterationNumbered(bench, number);
    const { results, summary } = await bench.tuning.measurementOf(iteration);
    const fields = Object.keys(summary.fields);
    if (field && !fields.some((each) => belongsTo(each, field))) {
      throw new DocTuneError("not-found", `No scored field is called ${field}. They are: ${fields.join(", ")}.`);
    }
    const id = document && documentNamed(bench, document).id;
    const all = failuresIn(results).filter(
      ({ cell, result }) =>
        (!field || belongsTo(cell.field, field)) &&
        (!kind || cell.outcome === kind) &&
        (!segment || result.segment === segment) &&
        (!id || result.id === id),
    );
    const open = new Set(readable(bench, results));
    const chosen = all.filter(({ result }) => open.has(result));
    const hidden = all.length > chosen.length ? ` ${all.length - chosen.length} are in held-back documents.` : "";
    const heading = `Iteration ${iteration.number}, on ${formatCount(results.length, "document")}: ${formatCount(all.length, "such error")}.${hidden}`;
    const failing = uniq(all.map(({ cell }) => cell.field)).slice(0, 20);
    const doubts = bench.tuning.setting.brief.models.length > 0 ? failing.map((each) => doubtLine(results, each)) : [];
    return [
      heading,
      ...failureLines(bench, chosen, by, limit),
      ...section("Wrong values / all values under each confidence", doubts),
    ].join("\n");
  },
});
