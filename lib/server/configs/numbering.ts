import { db } from "@/lib/server/db";
import type { Transaction } from "@/lib/server/projects/stored-project";

/** A transaction that alone may number the project's next runs and configs. */
export function withNumbering<Result>(
  projectId: string,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  return db().$transaction(
    async (transaction) => {
      await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`numbers of ${projectId}`}))`;
      return work(transaction);
    },
    { timeout: 5 * 60_000, maxWait: 60_000 },
  );
}
