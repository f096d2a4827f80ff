import { PrismaPg } from "@prisma/adapter-pg";
import { poolSettings } from "./connection";
import { type Prisma, PrismaClient } from "./generated/client";
import { onePerProcess } from "./one-per-process";

const shared = onePerProcess("database", (): { client?: PrismaClient } => ({}));

/** A function, because the launcher sets DATABASE_URL only once its Postgres is up. */
export function db(): PrismaClient {
  shared.client ??= new PrismaClient({ adapter: new PrismaPg(poolSettings()) });
  return shared.client;
}

export async function closeDb(): Promise<void> {
  await shared.client?.$disconnect();
  shared.client = undefined;
}

/** For a transaction that may write a whole set of documents, or wait for one that does. */
export const LONG_TRANSACTION = { timeout: 10 * 60_000, maxWait: 60_000 };

/** Runs `work` in a transaction, one at a time for each `name`, across all processes. */
export function withLock<Result>(
  name: string,
  work: (transaction: Prisma.TransactionClient) => Promise<Result>,
): Promise<Result> {
  return db().$transaction(async (transaction) => {
    await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;
    return work(transaction);
  }, LONG_TRANSACTION);
}
