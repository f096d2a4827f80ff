import { LRUCache } from "lru-cache";

type Limits<Result> = { ttl?: number } & (
  | { max: number }
  | { maxSize: number; sizeCalculation: (result: Result) => number }
);

/** Keeps the latest results of `work` by key. Callers that ask at once share one piece of work, and no failure is kept. */
export function recentResults<Input extends object | string, Result extends object>(
  work: (input: Input) => Promise<Result>,
  limits: Limits<Result>,
): (key: string, input: Input) => Promise<Result> {
  const results = new LRUCache<string, Result, { input: Input }>({
    ...limits,
    fetchMethod: (_key, _stale, { context }) => work(context.input),
    // Otherwise work that is pushed out of the cache before it ends fails for those who wait for it.
    ignoreFetchAbort: true,
  });
  return (key, input) => results.forceFetch(key, { context: { input } });
}
