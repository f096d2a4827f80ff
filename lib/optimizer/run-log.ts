import type { Config } from "@/lib/config/config";
import type { FittedConfig } from "@/lib/pipeline/learned-file";
import type { Prediction } from "@/lib/pipeline/prediction";
import type { Measurement } from "./measure";

export type Iteration = {
  /** From 0, the starting config. */
  number: number;
  /** Names the hypothesis, so that it is not tried twice. */
  key: string;
  title: string;
  hypothesis: string;
  /** The iteration whose config was edited. */
  parent: number | null;
  config: Config;
  kept: boolean;
  verdict: string;
  /** The optimizer's own time on it. Time spent in the log is left out, so test scoring cannot end a run early. */
  milliseconds: number;
};

/** Starts the key of every iteration that an agent proposed, built in or outside. */
export const AGENT_KEY = "agent:";

/** The key of the iteration that closes a run by measuring its winner again. It changes nothing. */
export const FULL_RUN = "full run";

/** How that iteration's verdict says that the winner gave way to an earlier config. */
export const winsInstead = (number: number): string => `Iteration ${number} wins instead`;

/** The numbers of the iterations that were kept, and then undone when the winner gave way. */
export function undoneIn(iterations: Pick<Iteration, "number" | "key" | "kept" | "verdict">[]): number[] {
  const closing = iterations.find(({ key }) => key === FULL_RUN);
  const winner = iterations.find(({ number }) => closing?.verdict.includes(winsInstead(number)));
  if (!closing || !winner) return [];
  return iterations.flatMap(({ number, kept }) =>
    kept && number > winner.number && number < closing.number ? number : [],
  );
}

/** A run's append-only memory. The optimizer only writes to it and reads back its own entries. */
export interface RunLog {
  /** What was appended before the run was interrupted, in order. */
  past(): Promise<Iteration[]>;
  /** What an iteration predicted for the eval documents that it was measured on, by their ids. */
  predictions(iteration: Iteration): Promise<Map<string, Prediction>>;
  /** `fitted` is the iteration's config fitted on every eval document; `measurement` is out of fold. */
  append(entry: { iteration: Iteration; fitted: FittedConfig; measurement: Measurement }): Promise<void>;
  /** What the run is doing now, in words. */
  report(activity: string): void;
}
