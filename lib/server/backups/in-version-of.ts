// An older backup is loaded into scratch tables of its own version, beside the real ones. The very migrations that
// upgrade an installation then run on those, so no migration needs code of its own here. It must only name no schema.
import { partition } from "es-toolkit";
import type pg from "pg";
import { knownMigrations, sqlOfMigration } from "@/lib/server/database/migrate";
import type { Manifest } from "./manifest";
import { quoted, rowsOfBackup, tablesInOrder } from "./tables";

const SCRATCH = "doctune_restoring";

async function inTransaction(client: pg.Client, work: () => Promise<void>): Promise<void> {
  await client.query("BEGIN");
  try {
    await work();
    await client.query("COMMIT");
  } catch (error) {
    await client.query("ROLLBACK");
    throw error;
  }
}

async function applyToScratch(client: pg.Client, migrations: string[]): Promise<void> {
  for (const name of migrations) await client.query(await sqlOfMigration(name));
}

/** What a migration adds for an installation, such as access to models, stays behind when a project is restored. */
async function moveFromScratch(client: pg.Client, projectId: string | null): Promise<void> {
  const tables = await tablesInOrder(client);
  const included = rowsOfBackup(tables, projectId);
  for (const { name, columns, types, serial } of tables.filter(({ name }) => included.has(name))) {
    // Through text, since each schema has its own enums.
    const values = columns.map((column, index) => `${quoted(column)}::text::${types[index]}`);
    await client.query(
      `INSERT INTO ${quoted(name)} (${columns.map(quoted).join(", ")})
       SELECT ${values.join(", ")} FROM ${SCRATCH}.${quoted(name)} ${serial ? `ORDER BY ${quoted(serial)}` : ""}`,
    );
  }
}

/** Runs `load` in a transaction in which the tables are as the backup's DocTune had them. Its rows end up in today's. */
export async function inVersionOf(client: pg.Client, manifest: Manifest, load: () => Promise<void>): Promise<void> {
  const [earlier, later] = partition(await knownMigrations(), (name) => manifest.migrations.includes(name));
  if (later.length === 0) return inTransaction(client, load);

  await client.query("SELECT pg_advisory_lock(hashtextextended($1, 0))", [SCRATCH]);
  const enterScratch = () =>
    client.query("SELECT set_config('search_path', $1 || ', ' || current_setting('search_path'), TRUE)", [SCRATCH]);
  const dropScratch = () => client.query(`DROP SCHEMA IF EXISTS ${SCRATCH} CASCADE`);
  // Committed first, since an enum's added values cannot be used before that. A crash leaves only empty tables.
  await inTransaction(client, async () => {
    await dropScratch();
    await client.query(`CREATE SCHEMA ${SCRATCH}`);
    await enterScratch();
    await applyToScratch(client, earlier);
  });
  await inTransaction(client, async () => {
    await enterScratch();
    await load();
    await applyToScratch(client, later);
    await client.query("SET LOCAL search_path TO DEFAULT");
    await moveFromScratch(client, manifest.projectId);
    await dropScratch();
  }).catch(async (error) => {
    await dropScratch();
    throw error;
  });
}
