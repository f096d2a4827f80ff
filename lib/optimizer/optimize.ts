import { type Config, startingConfig, withCalibration } from "@/lib/config/config";
import type { ReviewRule } from "@/lib/config/review-settings";
import { DocTuneError } from "@/lib/errors";
import type { Environment } from "@/lib/pipeline/environment";
import { fitConfig } from "@/lib/pipeline/fit-config";
import { readHosted } from "@/lib/pipeline/read-hosted";
import { isFault } from "@/lib/providers/model-error";
import type { Schema } from "@/lib/schema/schema";
import { advise, type FieldAdvice } from "./advice/advise";
import { openForAgent } from "./agent/open-tuning";
import type { Brief } from "./brief";
import { closeRun } from "./close-run";
import { assignFolds } from "./folds";
import { type LabelledDocument, type Measurement, measurePredictions, predictByFold } from "./measure";
import type { Iteration, RunLog } from "./run-log";
import { search } from "./search/search";
import type { AgentResources, Workbench } from "./tools/workbench";
import { type Setting, Tuning } from "./tuning";

type Request = {
  brief: Brief;
  /** The snapshot's, with its scoring rules. */
  schema: Schema;
  /** The eval documents, and no others. */
  documents: LabelledDocument[];
  /** With a compute from `withReuse`, or every iteration does all of the work again. */
  environment: Environment;
  start?: Config;
  review?: ReviewRule;
  /** Ends the run with the best config so far. */
  signal?: AbortSignal;
  interrupt?: AbortSignal;
};

/** Calls the tools until the run must end, and says why it did: the built-in agent, or the link to an outside one. */
export type Driver = (bench: Workbench) => Promise<string>;

export function checkEnoughToTune(documents: number): void {
  if (documents >= 2) return;
  throw new DocTuneError(
    "invalid",
    "A run needs at least two labelled documents in the tuning set; 25 is a good number.",
  );
}

function settingOf(request: Request & { log?: RunLog }): Setting {
  const { brief, schema, documents } = request;
  checkEnoughToTune(documents.length);
  const { environment, review, log, signal, interrupt } = request;
  return {
    brief,
    schema,
    environment,
    review,
    log,
    signal,
    interrupt,
    documents: assignFolds(documents, brief.seed),
    start: request.start ?? startingConfig(schema),
  };
}

/** Reading scans is the slow start of a run, so it reports as it goes. */
async function readAll({ documents, environment, start, log }: Setting): Promise<void> {
  let done = 0;
  await Promise.allSettled(
    documents.map(({ file }) =>
      readHosted(file, start.read, environment)
        .then(() => environment.compute.outline({ file, settings: start.read }))
        .finally(() => log?.report(`Reading the tuning set: ${++done} of ${documents.length} documents`)),
    ),
  );
}

/**
 * Runs to the end, or on from where the log ends, with the search unless an agent is given.
 * The winner is the last iteration kept.
 */
export async function optimize(
  request: Request & {
    log: RunLog;
    agent?: { resources: AgentResources; drive: Driver };
    /** For the winner's full run: see `closeRun`. */
    closing?: Environment;
  },
): Promise<{ best: Iteration; stopReason: string; advice: FieldAdvice[] }> {
  const { agent, signal, closing = request.environment } = request;
  const setting = settingOf(request);
  await readAll(setting);
  const tuning = await (agent ? openForAgent(setting, agent.resources.journal) : Tuning.open(setting));
  const stopReason = await (agent ? agent.drive({ ...agent.resources, tuning }) : search(tuning)).catch((error) => {
    // Running out of money ends a run like any other limit, with all that was paid for kept.
    const reason = isFault(error, "spend-limit") ? error.message : signal?.aborted && tuning.stopReason();
    return reason || Promise.reject(error);
  });
  const closed = await closeRun(tuning, stopReason, closing);
  const advice = signal?.aborted
    ? []
    : await advise(tuning).catch((error) => (signal?.aborted ? [] : Promise.reject(error)));
  return { ...closed, advice };
}

/**
 * What the whole search is worth on documents that it never saw, for a snapshot with no test set: it is run again
 * without each fold, and its winner is measured on that fold. The inner searches keep the outer folds, so most of
 * their fits are shared. Undefined when cancelled.
 */
export async function nestedEstimate(
  request: Request & { report?: (activity: string) => void },
): Promise<Measurement | undefined> {
  const setting = { ...settingOf(request), log: undefined, isNested: true };
  const folds = new Set(setting.documents.map(({ fold }) => fold)).size;
  let done = 0;
  const report = () => request.report?.(`Cross-validating the whole search: ${done} of ${folds} folds`);
  report();
  const predictions = await predictByFold({
    ...setting,
    async fitWithout(documents) {
      const tuning = await Tuning.open({ ...setting, documents });
      await search(tuning);
      done++;
      report();
      const { iteration, measurement } = tuning.best;
      const fitted = await fitConfig({ ...setting, documents, config: iteration.config });
      const { calibration } = await tuning.validation.validate(iteration.config, measurement);
      return { ...fitted, config: withCalibration(fitted.config, calibration) };
    },
  });
  return request.signal?.aborted ? undefined : measurePredictions({ ...setting, predictions });
}
