import { minBy, range, sum } from "es-toolkit";
import { LRUCache } from "lru-cache";

type Waiting = { subject: string | undefined; start: (place: number) => void };

/** How far down a queue a free place looks for a task that suits it. */
const LOOK_AHEAD = 200;
const SUBJECTS_A_PLACE = 2000;

/**
 * Limits how many tasks run at once, and shares the turns among their owners. The next turn goes to the owner with the
 * fewest tasks running, and among those to the one that has waited longest. An owner with none running need not wait
 * for another's long task to end: it may take one of the `spare` places.
 *
 * Places are numbered from 0. A task goes to one that has worked on its `subject` before, and so may still have it in
 * memory. To that end a free place stays idle for up to `patience` milliseconds, unless another owner is waiting.
 */
export function fairTurns({ places, spare, patience = 0 }: { places: number; spare: number; patience?: number }) {
  const waiting = new Map<string, Waiting[]>();
  const running = new Map<string, number>();
  const runningFor = (owner: string) => running.get(owner) ?? 0;
  const busy = new Set<number>();
  const subjectsAt = range(places).map(() => new LRUCache<string, true>({ max: SUBJECTS_A_PLACE }));
  let idling: NodeJS.Timeout | undefined;
  let isPatient = true;

  /** The first task that has a free place which knows it, or that no place knows. */
  function bestMatch(queue: Waiting[], free: number[]): { at: number; place: number } | undefined {
    for (const [at, { subject }] of queue.slice(0, LOOK_AHEAD).entries()) {
      const knows = (subjects?: LRUCache<string, true>) => subject !== undefined && subjects?.has(subject);
      const place = subjectsAt.some(knows) ? free.find((each) => knows(subjectsAt[each])) : free[0];
      if (place !== undefined) return { at, place };
    }
  }

  function startNext(): void {
    const next = minBy([...waiting], ([owner]) => runningFor(owner));
    if (!next) return;
    const [owner, queue] = next;
    if (sum([...running.values()]) >= places + (runningFor(owner) === 0 ? spare : 0)) return;
    const free = range(places + spare).filter((place) => !busy.has(place));
    const match = bestMatch(queue, free);
    if (!match && isPatient && runningFor(owner) > 0 && waiting.size === 1) {
      idling ??= setTimeout(() => {
        isPatient = false;
        startNext();
      }, patience);
      return;
    }
    const { at, place } = match ?? { at: 0, place: free[0] };
    const [{ subject, start }] = queue.splice(at, 1);
    if (subject !== undefined) subjectsAt[place]?.set(subject, true);
    running.set(owner, runningFor(owner) + 1);
    busy.add(place);
    start(place);
    // A map keeps its keys in the order they were set, so this sends the owner to the back.
    waiting.delete(owner);
    if (queue.length > 0) waiting.set(owner, queue);
    if (waiting.size === 0) isPatient = true;
    if (waiting.size === 0 || busy.size >= places) {
      clearTimeout(idling);
      idling = undefined;
    }
    startNext();
  }

  return async <Result>(owner: string, task: (place: number) => Promise<Result>, subject?: string): Promise<Result> => {
    const place = await new Promise<number>((start) => {
      const queue = waiting.get(owner) ?? [];
      queue.push({ subject, start });
      waiting.set(owner, queue);
      startNext();
    });
    try {
      return await task(place);
    } finally {
      busy.delete(place);
      running.set(owner, runningFor(owner) - 1);
      if (runningFor(owner) === 0) running.delete(owner);
      startNext();
    }
  };
}
