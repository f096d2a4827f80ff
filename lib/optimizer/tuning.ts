import { sumBy, takeWhile } from "es-toolkit";
import { type Config, startingConfig, withCalibration, withoutLearned } from "@/lib/config/config";
import { isPaid } from "@/lib/config/models-named";
import type { ReviewRule } from "@/lib/config/review-settings";
import { DocTuneError } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { hashValue } from "@/lib/hash";
import type { Environment } from "@/lib/pipeline/environment";
import { fitConfig } from "@/lib/pipeline/fit-config";
import type { Prediction } from "@/lib/pipeline/prediction";
import { uncalibrated } from "@/lib/pipeline/review/calibrate";
import { hasNothingToLearn } from "@/lib/schema/questions";
import type { Schema } from "@/lib/schema/schema";
import type { Brief } from "./brief";
import { excessOf } from "./guardrails/ceilings";
import { editGuard } from "./guardrails/edits";
import { judge } from "./guardrails/judge";
import { unmetFloors } from "./guardrails/segments";
import { type FoldedDocument, type Measurement, measureOutOfFold, measurePredictions } from "./measure";
import { isSettled, lapsOf, showsEnough } from "./race";
import type { Iteration, RunLog } from "./run-log";
import { Validation } from "./validation";

/** A hypothesis with the edit that tests it. */
export type Proposal = Pick<Iteration, "key" | "title" | "hypothesis" | "config"> & {
  /** See `decide`. */
  evidence?: number;
  /** A reason not to keep the edit although it measures better. */
  objection?: (before: Measurement, after: Measurement) => string | undefined;
};

/** All that an optimizer is given. There is no way from here to a test document, label or score. */
export type Setting = {
  brief: Brief;
  schema: Schema;
  /** The eval documents. */
  documents: FoldedDocument[];
  environment: Environment;
  start: Config;
  /** The project's, for a brief that aims at automation. */
  review?: ReviewRule;
  /** A search within a nested cross-validation spares the time of leaving layouts out. */
  isNested?: boolean;
  /** Absent for searches that keep nothing: those within a nested cross-validation, and the one before an agent. */
  log?: RunLog;
  /** Cancels: the run ends with the best config so far. */
  signal?: AbortSignal;
  /** Its reason is thrown between two steps, for a run that will be taken up again. */
  interrupt?: AbortSignal;
};

/** A paid config may have been measured on only the first few of the setting's documents. */
export type Measured = { iteration: Iteration; measurement: Measurement };

export type Decided = Omit<Iteration, "number" | "parent" | "milliseconds">;

export const FIRST_VERDICT = "Gains are counted from here.";

export const CANCELLED = "Cancelled. The best config so far is kept.";

/** The state of one run, and the only way to change it: every optimizer measures and logs through `attempt`. */
export class Tuning {
  /** The last iteration kept. */
  best!: Measured;
  /** Why the guardrails do not let a config be measured, if they do not. */
  readonly refusal: (config: Config) => string | undefined;
  /** The titles, by key, of the search's edits that have no score because the endpoint refused their calls. */
  readonly unanswered = new Map<string, string>();
  readonly validation: Validation;
  private readonly predictions = new Map<number, Prediction[]>();

  private constructor(
    readonly setting: Setting,
    readonly iterations: Iteration[],
    private lastEntryAt: number,
  ) {
    this.refusal = editGuard({ ...setting, start: iterations[0]?.config ?? setting.start });
    this.validation = new Validation(setting);
  }

  /** Measures the starting config, or takes up where the log ends. Its time counts from `since`. */
  static async open(
    setting: Setting,
    first = firstIteration(setting.start),
    since = performance.now(),
  ): Promise<Tuning> {
    const tuning = new Tuning(setting, (await setting.log?.past()) ?? [], since);
    const iteration = tuning.iterations.findLast(({ kept }) => kept);
    if (iteration) tuning.best = { iteration, measurement: await tuning.measurementOf(iteration) };
    else await tuning.record(first, await tuning.measureBaseline(first.config));
    return tuning;
  }

  /** Why the run must end now, if it must. With a step still `owed`, reaching the target does not end it. */
  stopReason({ owed = false } = {}): string | undefined {
    const { brief, signal, interrupt } = this.setting;
    if (signal?.aborted) return CANCELLED;
    interrupt?.throwIfAborted();
    if (!owed && this.meetsBrief(this.best.measurement) && this.isWhole(this.best.measurement))
      return `Reached the target ${brief.aim === "accuracy" ? "accuracy" : "share of values automated"}.`;
    if (this.iterations.length > brief.iterations) return `Used its ${formatCount(brief.iterations, "iteration")}.`;
    if (this.elapsed() >= brief.minutes * 60_000) return "Reached the time limit.";
  }

  private elapsed(): number {
    return sumBy(this.iterations, ({ milliseconds }) => milliseconds) + performance.now() - this.lastEntryAt;
  }

  isWhole({ results }: Measurement): boolean {
    return results.length === this.setting.documents.length;
  }

  /** The iteration that measured these very choices, if there is one. */
  iterationWith(config: Config): Iteration | undefined {
    const hash = hashValue(withoutLearned(config));
    return this.iterations.find((iteration) => hashValue(withoutLearned(iteration.config)) === hash);
  }

  /** An iteration on the documents that it has been measured on, or on the first `count`, measuring any that lack. */
  async measurementOf(iteration: Iteration, count?: number): Promise<Measurement> {
    let known = this.predictions.get(iteration.number);
    if (!known) {
      const stored = await this.setting.log?.predictions(iteration);
      known = takeWhile(this.setting.documents, ({ id }) => stored?.has(id) ?? false)
        .flatMap(({ id }) => stored?.get(id) ?? [])
        .map(uncalibrated);
    }
    const measurement = await this.measure(iteration.config, count ?? (known.length || Infinity), known);
    this.predictions.set(
      iteration.number,
      measurement.results.length > known.length ? predictionsOf(measurement) : known,
    );
    return measurement;
  }

  /** Measures an edit against the best config, keeps or discards it, and logs that. */
  async attempt({ evidence, objection, ...proposal }: Proposal): Promise<Measured> {
    const { brief, documents, log } = this.setting;
    const refusal = this.refusal(proposal.config);
    if (refusal) throw new DocTuneError("invalid", refusal);
    log?.report(`Trying: ${proposal.title}`);

    const parent = this.best.iteration;
    const laps = this.lapsFor(proposal.config, parent.config);
    let after: Measurement | undefined;
    for (let lap = 0; ; lap++) {
      after = await this.measure(proposal.config, laps[lap], after && predictionsOf(after));
      const before = await this.measurementOf(parent, laps[lap]);
      if (before.results.length > this.best.measurement.results.length)
        this.best = { iteration: parent, measurement: before };
      if (!this.isWhole(after) && (!isSettled(brief, before, after) || this.meetsBrief(after))) continue;

      const edit = { brief, before, after, evidence, fromNames: goesByNames(parent.config) };
      const { kept, verdict } = await this.validation.reconsider(judge(edit), edit, [parent.config, proposal.config]);
      const objected = kept && !excessOf(brief, before) ? objection?.(before, after) : undefined;
      if (objected && !this.isWhole(after)) continue;
      if (objected) return this.record({ ...proposal, kept: false, verdict: objected }, after);
      const extent = this.isWhole(after) ? "" : ` Decided on ${laps[lap]} of ${documents.length} documents.`;
      return this.record({ ...proposal, kept, verdict: verdict + extent }, after);
    }
  }

  /** Logs an iteration that has been measured and decided. */
  async record(entry: Decided, measurement: Measurement): Promise<Measured> {
    const { log } = this.setting;
    const logged = log && (await this.fitAndValidate(entry, measurement));
    const iteration = {
      ...entry,
      number: this.iterations.length,
      parent: this.iterations.length > 0 ? this.best.iteration.number : null,
      config: logged?.fitted.config ?? entry.config,
      milliseconds: performance.now() - this.lastEntryAt,
    };
    if (logged) await log.append({ iteration, ...logged });
    this.iterations.push(iteration);
    this.predictions.set(iteration.number, predictionsOf(measurement));
    this.lastEntryAt = performance.now();
    if (iteration.kept) this.best = { iteration, measurement };
    return { iteration, measurement };
  }

  /** Only a config that is kept is worth the time of leaving layouts out. */
  private async fitAndValidate({ config, kept }: Decided, outOfFold: Measurement) {
    const [fitted, { calibration, measurement }] = await Promise.all([
      fitConfig({ ...this.setting, config }),
      this.validation.validate(config, outOfFold, { byLayout: kept }),
    ]);
    return { fitted: { ...fitted, config: withCalibration(fitted.config, calibration) }, measurement };
  }

  private async measureBaseline(config: Config): Promise<Measurement> {
    const [first, ...laps] = this.lapsFor(config);
    let measurement = await this.measure(config, first);
    for (const count of laps) {
      if (showsEnough(measurement) && !this.meetsBrief(measurement)) break;
      measurement = await this.measure(config, count, predictionsOf(measurement));
    }
    return measurement;
  }

  private meetsBrief(measurement: Measurement): boolean {
    const { brief } = this.setting;
    const { accuracy, segments } = measurement.summary;
    const reached = brief.aim === "accuracy" ? accuracy : this.validation.shareAutomated(measurement);
    return reached >= brief.target && !excessOf(brief, measurement) && unmetFloors(brief, segments).length === 0;
  }

  private lapsFor(...configs: Config[]): number[] {
    const { brief, documents } = this.setting;
    return configs.some(isPaid) && !brief.measureAll ? lapsOf(documents.length) : [documents.length];
  }

  /** A config on the first `count` documents. `known` are its predictions for the first few of them. */
  private async measure(config: Config, count: number, known: Prediction[] = []): Promise<Measurement> {
    const documents = this.setting.documents.slice(0, count);
    const only = documents.slice(known.length);
    if (known.length === 0) return measureOutOfFold({ ...this.setting, config, only });
    const rest = only.length > 0 ? predictionsOf(await measureOutOfFold({ ...this.setting, config, only })) : [];
    return measurePredictions({ ...this.setting, documents, predictions: [...known, ...rest].slice(0, count) });
  }
}

export const predictionsOf = ({ results }: Measurement): Prediction[] => results.map(({ prediction }) => prediction);

export const goesByNames = (config: Config) =>
  hashValue(withoutLearned(config)) === hashValue(startingConfig(config.schema));

function firstIteration(start: Config): Decided {
  const fromNames = goesByNames(start) && !hasNothingToLearn(start.schema);
  return {
    key: "start",
    title: fromNames ? "Names alone" : "The starting config",
    hypothesis: fromNames
      ? "The starting point: only the names in the schema are used, and nothing is learned from the labels."
      : "The starting point: the config that this run was asked to improve.",
    config: withoutLearned(start),
    kept: true,
    verdict: FIRST_VERDICT,
  };
}
