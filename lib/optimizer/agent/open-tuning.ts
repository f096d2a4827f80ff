import { withoutLearned } from "@/lib/config/config";
import { formatCount, formatPercent } from "@/lib/format";
import type { Journal } from "@/lib/optimizer/journal";
import { search } from "@/lib/optimizer/search/search";
import { FIRST_VERDICT, goesByNames, type Setting, Tuning } from "@/lib/optimizer/tuning";

const SEARCH_ITERATIONS = 50;

/**
 * Opens a run for an agent. With no config chosen, the search goes first, for free and outside the run's iterations,
 * and its best is iteration 0: the curve then shows what the agent adds. The search's time is that iteration's.
 */
export async function openForAgent(setting: Setting, journal: Journal): Promise<Tuning> {
  const { brief, log, start } = setting;
  if (!brief.agent.searchFirst || !goesByNames(start) || (await log?.past())?.length) return Tuning.open(setting);

  const since = performance.now();
  const opening = await Tuning.open({
    ...setting,
    log: undefined,
    brief: { ...brief, models: [], iterations: SEARCH_ITERATIONS },
  });
  const fromNames = opening.best.measurement.summary.accuracy;
  let shown = 0;
  async function showProgress() {
    for (const iteration of opening.iterations.slice(shown)) {
      const { number, title, kept } = iteration;
      const { accuracy } = (await opening.measurementOf(iteration)).summary;
      await journal.write({ kind: "openingTry", number, title, kept, accuracy });
    }
    shown = opening.iterations.length;
    const best = formatPercent(opening.best.measurement.summary.accuracy);
    log?.report(`Searching first: ${best} after ${formatCount(shown - 1, "try", "tries")}`);
  }
  await search(opening, { onStep: showProgress });
  await showProgress();
  const tried = opening.iterations.slice(1).map(({ key, title, kept }) => ({ key, title, kept }));
  await journal.write({ kind: "opening", tried });
  const first = {
    key: "start",
    title: "The search's best",
    hypothesis: `The starting point: the search tried ${tried.length} edits and kept ${tried.filter(({ kept }) => kept).length}. Names alone gave ${formatPercent(fromNames)}.`,
    config: withoutLearned(opening.best.iteration.config),
    kept: true,
    verdict: FIRST_VERDICT,
  };
  return Tuning.open(setting, first, since);
}
