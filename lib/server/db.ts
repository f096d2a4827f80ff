import { PrismaPg } from "@prisma/adapter-pg";
import { type Prisma, PrismaClient } from "./generated/client";

// Next.js loads this module once for each of its bundles; they share one pool.
const shared = globalThis as { doctuneDb?: PrismaClient };

/** A function, because the launcher sets DATABASE_URL only once its Postgres is up. */
export function db(): PrismaClient {
  shared.doctuneDb ??= new PrismaClient({ adapter: new PrismaPg({ connectionString: process.env.DATABASE_URL }) });
  return shared.doctuneDb;
}

export async function closeDb(): Promise<void> {
  await shared.doctuneDb?.$disconnect();
  shared.doctuneDb = undefined;
}

/** Runs `work` in a transaction, one at a time for each `name`, across all processes. */
export function withLock<Result>(
  name: string,
  work: (transaction: Prisma.TransactionClient) => Promise<Result>,
): Promise<Result> {
  return db().$transaction(
    async (transaction) => {
      await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;
      return work(transaction);
    },
    { timeout: 10 * 60_000, maxWait: 60_000 },
  );
}
