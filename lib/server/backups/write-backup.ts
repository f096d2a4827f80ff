import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import pg from "pg";
import copy from "pg-copy-streams";
import { learnedHashes } from "@/lib/config/config";
import { parseConfig } from "@/lib/config/yaml";
import { DocTuneError } from "@/lib/errors";
import { outliveLoss } from "@/lib/server/connection";
import { appliedMigrations } from "@/lib/server/database/migrate";
import { type ZipEntry, zipOf } from "@/lib/server/http/download";
import { localFile } from "@/lib/server/storage";
import { MANIFEST, type Manifest } from "./manifest";
import { quoted, rowsOfBackup, type Table, tablesInOrder } from "./tables";

async function findProject(client: pg.Client, name: string): Promise<string> {
  const { rows } = await client.query('SELECT id FROM "Project" WHERE id = $1 OR name = $1', [name]);
  if (rows.length === 1) return rows[0].id;
  const problem = rows.length === 0 ? "No project is" : "Several projects are";
  throw new DocTuneError("not-found", `${problem} called ${name}. Give the id from the project's address.`);
}

/** A link to a table that is left behind, such as a person's, is emptied. Serial numbers are given anew, in order. */
async function copyOut(client: pg.Client, table: Table, included: Map<string, string>, file: string): Promise<string> {
  const isLoose = (column: string) => table.links.some((link) => link.column === column && !included.has(link.table));
  const columns = table.columns.map((column) => (isLoose(column) ? "NULL" : quoted(column))).join(", ");
  const order = table.serial ? `ORDER BY ${quoted(table.serial)}` : "";
  const rows = client.query(
    copy.to(`COPY (SELECT ${columns} FROM ${quoted(table.name)} WHERE ${included.get(table.name)} ${order}) TO STDOUT`),
  );
  const hash = createHash("sha256");
  rows.on("data", (chunk) => hash.update(chunk));
  await pipeline(rows, createWriteStream(file));
  return hash.digest("hex");
}

async function hashesNamed(client: pg.Client, included: Map<string, string>): Promise<Set<string>> {
  const values = async (table: string, column: string): Promise<string[]> =>
    (
      await client.query(
        `SELECT DISTINCT ${column} AS value FROM "${table}" WHERE ${column} IS NOT NULL AND ${included.get(table)}`,
      )
    ).rows.map(({ value }) => value);
  const learned = (await values("Config", "yaml")).flatMap((yaml) => learnedHashes(parseConfig(yaml)));
  return new Set([...(await values("Document", "hash")), ...(await values("Job", "hash")), ...learned]);
}

/** Writes the whole installation, or one project, as it stood at one moment. DocTune may go on running meanwhile. */
export async function writeBackup(out: string, project?: string): Promise<{ files: number; missing: number }> {
  await mkdir(path.dirname(out), { recursive: true });
  const folder = await mkdtemp(`${out}.partial-`);
  const client = outliveLoss(new pg.Client(process.env.DATABASE_URL));
  try {
    await client.connect();
    await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
    const projectId = project === undefined ? null : await findProject(client, project);
    const tables = await tablesInOrder(client);
    const included = rowsOfBackup(tables, projectId);
    const manifest: Manifest = { migrations: await appliedMigrations(client), projectId, tables: [] };
    const entries: ZipEntry[] = [];
    for (const table of tables.filter(({ name }) => included.has(name))) {
      const file = path.join(folder, table.name);
      manifest.tables.push({
        name: table.name,
        columns: table.columns,
        hash: await copyOut(client, table, included, file),
      });
      entries.push({ path: `tables/${table.name}`, file });
    }

    const hashes = await hashesNamed(client, included);
    let files = 0;
    for (const hash of hashes) {
      // One that was deleted since the backup began is left out, and counted.
      const file = await localFile(hash).catch((error) => (error.code === "not-found" ? null : Promise.reject(error)));
      if (!file) continue;
      entries.push({ path: `files/${hash}`, file: file.path });
      files++;
    }
    entries.push({ path: MANIFEST, bytes: Buffer.from(JSON.stringify(manifest)) });
    const draft = path.join(folder, "backup.zip");
    await writeFile(draft, zipOf(entries) as unknown as AsyncIterable<Uint8Array>, { mode: 0o600, flush: true });
    await rename(draft, out);
    return { files, missing: hashes.size - files };
  } finally {
    await client.end();
    await rm(folder, { recursive: true, force: true });
  }
}
