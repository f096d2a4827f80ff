import { PrismaPg } from "@prisma/adapter-pg";
import { PrismaClient } from "./generated/client";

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
