import { memoize, once } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { hashBytes } from "@/lib/hash";
import type { Compute } from "./compute";
import type { TimedFound } from "./extract-jobs";

/** Files count by their hash alone. */
const keyOf = (job: unknown) =>
  hashBytes(JSON.stringify(job, (_, value) => (value?.hash && (value.bytes || value.path) ? value.hash : value)));

function remembered<Job, Result>(work: (job: Job) => Promise<Result>, max: number) {
  const results = new LRUCache<string, Promise<Result>>({ max });
  return (job: Job): Promise<Result> => {
    const key = keyOf(job);
    const result = results.get(key) ?? work(job);
    results.set(key, result);
    return result;
  };
}

/** A thread pool lists no functions, so it cannot be spread. */
export const overriding = (compute: Compute, some: Partial<Compute>): Compute =>
  new Proxy(compute, { get: (all, name: keyof Compute) => some[name] ?? all[name] });

/**
 * A compute that does no piece of work twice, so that measuring an edit costs only what the edit touched.
 * It remembers failures too: make one for each run.
 */
export function withReuse(compute: Compute): Compute {
  const traits = once(() => compute.traits());
  const jobNamed = memoize(async (name: Exclude<keyof Compute, "traits">) => {
    const work: (job: never) => Promise<unknown> = compute[name];
    const max = (await traits())[name]?.remember;
    return max ? remembered(work, max) : work;
  });
  const reused = new Proxy(compute, {
    // With a `then`, it would be taken for a promise.
    get: (_, name: Parameters<typeof jobNamed>[0] | "then") =>
      name === "then" ? undefined : async (job: never) => (await jobNamed(name))(job),
  });

  // Remembered for each target, so that an edit to one finds only that one again.
  const finds = new LRUCache<string, Promise<TimedFound>>({ max: 50_000 });
  const findTargets: Compute["findTargets"] = async ({ part, read, targets }) => {
    const reading = await reused.outline({ file: part.file, settings: read, ocrOnly: part.ocrOnly });
    const keys = targets.map((job) => keyOf([part, read, job]));
    const known = keys.map((key) => finds.get(key));
    const missing = targets.filter((_, index) => !known[index]);
    const findMissing = once(() => compute.findTargets({ part, read, targets: missing }));
    const found = targets.map((job, index) => {
      const result = known[index] ?? findMissing().then((fresh) => fresh.found[missing.indexOf(job)]);
      finds.set(keys[index], result);
      return result;
    });
    return { outline: reading, found: await Promise.all(found) };
  };

  return overriding(reused, { findTargets });
}
