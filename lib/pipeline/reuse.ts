import { once } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { hashBytes } from "@/lib/hash";
import type { Compute, TimedFound } from "./compute";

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
  const outline = remembered(compute.outline, 100_000);
  const finds = new LRUCache<string, Promise<TimedFound>>({ max: 50_000 });

  const findTargets: Compute["findTargets"] = async ({ part, read, targets }) => {
    const reading = await outline({ file: part.file, settings: read });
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

  const reused: Partial<Compute> = {
    outline,
    findTargets,
    learnTarget: remembered(compute.learnTarget, 1000),
    learnRelations: remembered(compute.learnRelations, 100),
    chooseTogether: remembered(compute.chooseTogether, 2000),
    learnClassifier: remembered(compute.learnClassifier, 100),
    learnSplitter: remembered(compute.learnSplitter, 100),
    classify: remembered(compute.classify, 50_000),
    layOutDocument: remembered(compute.layOutDocument, 200),
    findCuts: remembered(compute.findCuts, 10_000),
  };
  return overriding(compute, reused);
}
