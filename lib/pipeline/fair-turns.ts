import { minBy, sum } from "es-toolkit";

/**
 * Limits how many tasks run at once, and shares the turns among their owners. The next turn goes to the owner with the
 * fewest tasks running, and among those to the one that has waited longest. An owner with none running need not wait
 * for another's long task to end: it may take one of the `spare` places.
 */
export function fairTurns({ places, spare }: { places: number; spare: number }) {
  const waiting = new Map<string, (() => void)[]>();
  const running = new Map<string, number>();
  const runningFor = (owner: string) => running.get(owner) ?? 0;

  function startNext(): void {
    const next = minBy([...waiting], ([owner]) => runningFor(owner));
    if (!next) return;
    const [owner, queue] = next;
    if (sum([...running.values()]) >= places + (runningFor(owner) === 0 ? spare : 0)) return;
    running.set(owner, runningFor(owner) + 1);
    queue.shift()?.();
    // A map keeps its keys in the order they were set, so this sends the owner to the back.
    waiting.delete(owner);
    if (queue.length > 0) waiting.set(owner, queue);
    startNext();
  }

  return async <Result>(owner: string, task: () => Promise<Result>): Promise<Result> => {
    await new Promise<void>((start) => {
      const queue = waiting.get(owner) ?? [];
      queue.push(start);
      waiting.set(owner, queue);
      startNext();
    });
    try {
      return await task();
    } finally {
      running.set(owner, runningFor(owner) - 1);
      if (runningFor(owner) === 0) running.delete(owner);
      startNext();
    }
  };
}
