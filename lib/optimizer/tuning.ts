import { sumBy } from "es-toolkit";
import { type Config, withoutLearned } from "@/lib/config/config";
import type { Environment } from "@/lib/pipeline/environment";
import { fitConfig } from "@/lib/pipeline/fit-config";
import type { Schema } from "@/lib/schema/schema";
import type { Brief } from "./brief";
import { decide } from "./decide";
import { type FoldedDocument, type Measurement, measureOutOfFold } from "./measure";
import type { Iteration, RunLog } from "./run-log";

/** A hypothesis with the edit that tests it. */
export type Proposal = Pick<Iteration, "key" | "title" | "hypothesis" | "config"> & {
  /** See `decide`. */
  evidence?: number;
};

/** All that an optimizer is given. There is no way from here to a test document, label or score. */
export type Setting = {
  brief: Brief;
  schema: Schema;
  /** The eval documents. */
  documents: FoldedDocument[];
  environment: Environment;
  start: Config;
  /** Absent for the inner searches of a nested cross-validation, which keep nothing. */
  log?: RunLog;
  signal?: AbortSignal;
};

export type Measured = { iteration: Iteration; measurement: Measurement };

/** The state of one run, and the only way to change it: every optimizer measures and logs through `attempt`. */
export class Tuning {
  private lastEntryAt = performance.now();

  private constructor(
    readonly setting: Setting,
    readonly iterations: Iteration[],
    public best: Measured,
  ) {}

  /** Measures the starting config, or takes up where the log ends. */
  static async open(setting: Setting): Promise<Tuning> {
    const began = performance.now();
    const past = (await setting.log?.past()) ?? [];
    const iteration = past.findLast(({ kept }) => kept) ?? firstIteration(setting.start);
    const measurement = await measureOutOfFold({ ...setting, config: iteration.config });
    const tuning = new Tuning(setting, past, { iteration, measurement });
    tuning.lastEntryAt = began;
    if (past.length === 0) tuning.best = await tuning.record(iteration, measurement);
    return tuning;
  }

  /** Why the run must end now, if it must. */
  stopReason(): string | undefined {
    const { brief, signal } = this.setting;
    if (signal?.aborted) return "Cancelled. The best config so far is kept.";
    if (this.best.measurement.summary.accuracy >= brief.target) return "Reached the target accuracy.";
    if (this.iterations.length > brief.iterations) return `Used its ${brief.iterations} iterations.`;
    const elapsed = sumBy(this.iterations, ({ milliseconds }) => milliseconds) + this.sinceLastEntry();
    if (elapsed >= brief.minutes * 60_000) return "Reached the time limit.";
  }

  async attempt({ evidence, ...proposal }: Proposal): Promise<Measured> {
    this.setting.log?.report(`Trying: ${proposal.title}`);
    const measurement = await measureOutOfFold({ ...this.setting, config: proposal.config });
    const decision = decide({ before: this.best.measurement, after: measurement, evidence });
    const place = { number: this.iterations.length, parent: this.best.iteration.number };
    const measured = await this.record({ ...proposal, ...decision, ...place }, measurement);
    if (decision.kept) this.best = measured;
    return measured;
  }

  private sinceLastEntry(): number {
    return performance.now() - this.lastEntryAt;
  }

  private async record(entry: Omit<Iteration, "milliseconds">, measurement: Measurement): Promise<Measured> {
    const { log } = this.setting;
    const fitted = log && (await fitConfig({ ...this.setting, config: entry.config }));
    const iteration = { ...entry, config: fitted?.config ?? entry.config, milliseconds: this.sinceLastEntry() };
    if (fitted) await log.append({ iteration, fitted, measurement });
    this.iterations.push(iteration);
    this.lastEntryAt = performance.now();
    return { iteration, measurement };
  }
}

function firstIteration(start: Config): Iteration {
  const fromNames = start.extract.method === "names" && Object.keys(start.extract.fields).length === 0;
  return {
    number: 0,
    key: "start",
    title: fromNames ? "Names alone" : "The starting config",
    hypothesis: fromNames
      ? "The starting point: only the names in the schema are used, and nothing is learned from the labels."
      : "The starting point: the config that this run was asked to improve.",
    parent: null,
    config: withoutLearned(start),
    kept: true,
    milliseconds: 0,
    verdict: "The baseline for this run.",
  };
}
