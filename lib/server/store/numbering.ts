import { withLock } from "@/lib/server/db";
import type { Transaction } from "./projects";

/** A transaction that alone may number the project's next runs and configs. */
export function withNumbering<Result>(
  projectId: string,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  return withLock(`numbers of ${projectId}`, work);
}
