/**
 * A job is a function of plain data that a thread can run. One that works on a single document takes it as `file` or
 * `part`, so that a hang or a crash is put down to that document.
 */
type Job = (input: never) => Promise<unknown>;

export type JobTraits = {
  /** How many of its results a run remembers. Only for a job whose result follows from its input alone. */
  remember?: number;
  /** It may compute for minutes without a pause, and is never stopped as hung. */
  isLong?: boolean;
};

const declared = new WeakMap<Job, JobTraits>();

export function job<Work extends Job>(traits: JobTraits, work: Work): Work {
  declared.set(work, traits);
  return work;
}

export const traitsOf = (work: Job): JobTraits => declared.get(work) ?? {};
