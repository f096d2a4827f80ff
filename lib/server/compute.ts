import type { Compute } from "@/lib/pipeline/compute";
import { recordJobs } from "@/lib/pipeline/record-jobs";
import { createThreadPool } from "@/lib/pipeline/thread-pool";
import { tuneV8 } from "@/lib/pipeline/tune-v8";
import { cacheDir, installedPath } from "./home";
import { onePerProcess } from "./one-per-process";
import { workOwner } from "./work-owner";

export const newCompute = (options: { cacheDir: string; once?: boolean }): Compute =>
  createThreadPool({
    ...options,
    threadFile: installedPath("dist/thread.js"),
    hungMilliseconds: 1000 * Math.max(2, Number(process.env.DOCTUNE_HUNG_SECONDS) || 180),
    // The command line starts sooner without the logger.
    onCrash: async (err) => (await import("./log")).log.warn({ err }, "A reader crashed"),
    readings: async (request) => (await import("./model-readings")).storedReadings(request),
    currentOwner: () => workOwner.getStore(),
  });

/** The threads that do this process's CPU work. The first call settles `once` for all. */
export const compute = ({ once }: { once?: boolean } = {}): Compute =>
  onePerProcess("compute", () => {
    tuneV8();
    return newCompute({ cacheDir: cacheDir(), once });
  });

/** Work on less JSON than this takes a few milliseconds: less than waiting for a thread. */
const FEW_CHARACTERS = 200_000;

export const computeFor = (characters: number): typeof recordJobs =>
  characters < FEW_CHARACTERS ? recordJobs : compute();
