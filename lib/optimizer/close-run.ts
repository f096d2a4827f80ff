import { isEqual } from "es-toolkit";
import { isPaid } from "@/lib/config/models-named";
import { formatPercent } from "@/lib/format";
import type { Environment } from "@/lib/pipeline/environment";
import { isFault } from "@/lib/providers/model-error";
import { excessOf } from "./guardrails/ceilings";
import { judge } from "./guardrails/judge";
import { unmetFloors } from "./guardrails/segments";
import { type Measurement, measureOutOfFold } from "./measure";
import { FULL_RUN, type Iteration, winsInstead } from "./run-log";
import { predictionsOf, type Tuning } from "./tuning";

const outputOf = (measurement: Measurement) => predictionsOf(measurement).map(({ values, cost }) => [values, cost]);

/** How many documents the best config's logged figures are from. It may have been measured on more since. */
const documentsLogged = async ({ best, setting }: Tuning) =>
  (await setting.log?.predictions(best.iteration))?.size ?? best.measurement.results.length;

/**
 * What the winner has to hold up against: the last config before it that was kept on the strength of every document.
 * Failing that, where there are segments that a few documents could not speak for, the starting config.
 */
async function lastProven(tuning: Tuning): Promise<Iteration | undefined> {
  const earlier = tuning.iterations.slice(0, tuning.best.iteration.number);
  for (const iteration of earlier.toReversed()) {
    if (iteration.kept && tuning.isWhole(await tuning.measurementOf(iteration))) return iteration;
  }
  return tuning.setting.documents.some(({ segment }) => segment !== null) ? earlier.at(0) : undefined;
}

/**
 * While tuning, a paid config is measured on a few documents first and partly from earlier answers. The winner is
 * therefore run once just as it will run in use, and gives way to an earlier config if it does not hold up.
 */
async function runWinnerInFull(tuning: Tuning, environment: Environment): Promise<void> {
  const { best, setting } = tuning;
  const isLoggedWhole = (await documentsLogged(tuning)) === setting.documents.length;
  if (!isPaid(best.iteration.config) && isLoggedWhole) return;
  if (best.iteration.key === FULL_RUN) return;
  setting.log?.report("Running the winner in full");
  const inFull = ({ config }: Iteration) => measureOutOfFold({ ...setting, config, environment });
  const after = await inFull(best.iteration);
  if (isLoggedWhole && isEqual(outputOf(after), outputOf(best.measurement))) return;

  const entry = {
    key: FULL_RUN,
    title: "The winner, run in full",
    hypothesis: `Iteration ${best.iteration.number} was measured on a few documents, or in part from earlier answers. Its figures should hold in one full run.`,
    kept: true,
  };
  const proven = await lastProven(tuning);
  const against = (before: Measurement) => judge({ brief: setting.brief, before, after, evidence: 0 });
  // The earlier config is paid for again only if the winner falls short of the figures that are known for it.
  const isInDoubt = proven && !against(await tuning.measurementOf(proven, setting.documents.length)).kept;
  const before = isInDoubt && (await inFull(proven));
  const decision = before ? against(before) : undefined;
  if (!before || decision?.kept) {
    await tuning.record(
      { ...entry, config: best.iteration.config, verdict: "These figures come from one full run." },
      after,
    );
    return;
  }
  const verdict = `In full it scored ${formatPercent(after.summary.accuracy)}. ${decision?.verdict} ${winsInstead(proven.number)}, and these are its figures from one full run.`;
  await tuning.record({ ...entry, config: proven.config, verdict }, before);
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
  if (tuning.unanswered.size > 0) {
    notes.push(
      `These edits have no score, since their calls were refused: ${[...tuning.unanswered.values()].join("; ")}.`,
    );
  }
  const [logged, all] = [await documentsLogged(tuning), tuning.setting.documents.length];
  if (logged < all) notes.push(`Its tuning accuracy is from ${logged} of ${all} documents.`);
  return { best: tuning.best.iteration, stopReason: [stopReason, ...notes, ...shortfalls(tuning)].join(" ") };
}
