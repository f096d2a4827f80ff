import { readdir, readFile } from "node:fs/promises";
import { runMigrations } from "bullmq";
import type pg from "pg";
import { DocTuneError } from "@/lib/errors";
import { hashBytes } from "@/lib/hash";
import { installedPath } from "@/lib/server/home";

const MIGRATING = 7_002;

/** Prisma's own ledger, so that its tools agree about what has been applied. */
const LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  migration_name varchar(255) NOT NULL,
  logs text,
  started_at timestamptz NOT NULL DEFAULT now(),
  finished_at timestamptz,
  rolled_back_at timestamptz,
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

export async function knownMigrations(): Promise<string[]> {
  const folders = await readdir(installedPath("prisma/migrations"), { withFileTypes: true });
  return folders.flatMap((entry) => (entry.isDirectory() ? entry.name : [])).sort();
}

export const sqlOfMigration = (name: string): Promise<string> =>
  readFile(installedPath("prisma/migrations", name, "migration.sql"), "utf8");

export async function appliedMigrations(client: pg.Client): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>("SELECT migration_name AS name FROM _prisma_migrations");
  return rows.map(({ name }) => name).sort();
}

/**
 * Brings the tables and the queues up to date, all or nothing, or applies only the first `count` migrations.
 * Any number of processes may call it at once.
 */
export async function migrate(client: pg.Client, count?: number): Promise<void> {
  const names = await knownMigrations();
  await client.query("BEGIN");
  try {
    await client.query("SELECT pg_advisory_xact_lock($1)", [MIGRATING]);
    await client.query(LEDGER);
    const applied = await appliedMigrations(client);
    if (applied.some((name) => !names.includes(name))) {
      throw new DocTuneError("conflict", "This database was last used by a newer DocTune. Update DocTune to open it.");
    }
    for (const name of names.slice(0, count).filter((name) => !applied.includes(name))) {
      const sql = await sqlOfMigration(name);
      await client.query(sql);
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES (gen_random_uuid(), $1, $2, now(), 1)`,
        [hashBytes(sql), name],
      );
    }
    await client.query("COMMIT");
  } catch (error) {
    await client.query("ROLLBACK");
    throw error;
  }
  await runMigrations(client);
}
