import { isEqual } from "es-toolkit";
import { formatPercent } from "@/lib/format";
import { isFault } from "@/lib/models/model-error";
import type { Environment } from "@/lib/pipeline/environment";
import { excessOf } from "./guardrails/ceilings";
import { judge } from "./guardrails/judge";
import { unmetFloors } from "./guardrails/segments";
import { type Measurement, measureOutOfFold } from "./measure";
import type { Iteration } from "./run-log";
import { isPaid, predictionsOf, type Tuning } from "./tuning";

const FULL_RUN = "full run";

const outputOf = (measurement: Measurement) => predictionsOf(measurement).map(({ values, cost }) => [values, cost]);

/** The last config before the best that was kept on the strength of every document. */
async function lastProven(tuning: Tuning): Promise<Iteration | undefined> {
  for (const iteration of tuning.iterations.slice(0, tuning.best.iteration.number).toReversed()) {
    if (iteration.kept && tuning.isWhole(await tuning.measurementOf(iteration))) return iteration;
  }
}

/**
 * While tuning, a paid config is measured on a few documents first and partly from earlier answers. The winner is
 * therefore run once just as it will run in use, and gives way to an earlier config if it does not hold up.
 */
async function runWinnerInFull(tuning: Tuning, environment: Environment): Promise<void> {
  const { best, setting } = tuning;
  if (!isPaid(best.iteration.config) && tuning.isWhole(best.measurement)) return;
  if (best.iteration.key === FULL_RUN) return;
  setting.log?.report("Running the winner in full");
  const inFull = ({ config }: Iteration) => measureOutOfFold({ ...setting, config, environment });
  const after = await inFull(best.iteration);
  if (isEqual(outputOf(after), outputOf(best.measurement))) return;

  const entry = {
    key: FULL_RUN,
    title: "The winner, run in full",
    hypothesis: `Iteration ${best.iteration.number} was measured on a few documents, or in part from earlier answers. Its figures should hold in one full run.`,
    kept: true,
  };
  const proven = await lastProven(tuning);
  const before = proven && (await tuning.measurementOf(proven));
  const decision = before && judge({ brief: setting.brief, before, after, evidence: 0 });
  if (!proven || decision?.kept) {
    await tuning.record(
      { ...entry, config: best.iteration.config, verdict: "These figures come from one full run." },
      after,
    );
    return;
  }
  const verdict = `In full it scored ${formatPercent(after.summary.accuracy)}. ${decision?.verdict} Iteration ${proven.number} wins instead, and these are its figures from one full run.`;
  await tuning.record({ ...entry, config: proven.config, verdict }, await inFull(proven));
}

/** What the winner still lacks, in sentences. */
export function shortfalls({ best, setting }: Tuning): string[] {
  const excess = excessOf(setting.brief, best.measurement);
  const floors = unmetFloors(setting.brief, best.measurement.summary.segments);
  return [
    excess && `No config met the ceilings. The nearest is iteration ${best.iteration.number}, which ${excess.text}.`,
    floors.length > 0 && `Not every segment reached its floor: ${floors.slice(0, 5).join("; ")}.`,
  ].filter((sentence) => typeof sentence === "string");
}

/** Ends a run of any optimizer. `environment` may spend what was held back from tuning, and reuses no single fields. */
export async function closeRun(tuning: Tuning, stopReason: string, environment: Environment) {
  const notes: string[] = [];
  try {
    if (!tuning.setting.signal?.aborted) await runWinnerInFull(tuning, environment);
  } catch (error) {
    if (isFault(error, "spend-limit")) notes.push("The spending limit did not cover a full run of the winner.");
    else if (!tuning.setting.signal?.aborted) throw error;
  }
  const { iteration, measurement } = tuning.best;
  if (!tuning.isWhole(measurement)) {
    notes.push(
      `Its tuning accuracy is from ${measurement.results.length} of ${tuning.setting.documents.length} documents.`,
    );
  }
  return { best: iteration, stopReason: [stopReason, ...notes, ...shortfalls(tuning)].join(" ") };
}
