import { createHash } from "node:crypto";
import type { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { chunk, isSubset } from "es-toolkit";
import pg from "pg";
import copy from "pg-copy-streams";
import yauzl from "yauzl";
import { DocTuneError } from "@/lib/errors";
import { isClutter } from "@/lib/exchange/file-names";
import { outliveLoss } from "@/lib/server/connection";
import { knownMigrations } from "@/lib/server/database/migrate";
import { withDatabase } from "@/lib/server/database/open";
import { explained } from "@/lib/server/faults";
import { writeStored } from "@/lib/server/storage";
import { FILES_LOCK } from "@/lib/server/store/unused-files";
import { inVersionOf } from "./in-version-of";
import { MANIFEST, type Manifest, manifestSchema } from "./manifest";
import { quoted, rowsOfBackup, tablesInOrder } from "./tables";

type Archive = { manifest: Manifest; hashes: string[]; open(name: string): Promise<Readable> };

/** Each waits to be flushed to disk, or sent to the bucket. */
const FILES_AT_ONCE = 16;

const damaged = (cause?: unknown) =>
  new DocTuneError("unreadable", "This is not a DocTune backup, or it is damaged. Nothing was restored.", { cause });

async function readArchive(zip: yauzl.ZipFile): Promise<Archive> {
  const all: yauzl.Entry[] = [];
  for await (const entry of zip.eachEntry()) if (!isClutter(entry.fileName)) all.push(entry);
  // One that was unpacked and packed again lies in a folder.
  const top = all.find(({ fileName }) => fileName.endsWith(MANIFEST))?.fileName.slice(0, -MANIFEST.length) ?? "";
  const entries = new Map(all.map((entry) => [entry.fileName.slice(top.length), entry]));
  const open = (name: string) => {
    const entry = entries.get(name);
    return entry ? zip.openReadStreamPromise(entry) : Promise.reject(damaged());
  };
  const hashes = [...entries.keys()].flatMap((name) => /^files\/(.+)/.exec(name)?.[1] ?? []);
  return { manifest: manifestSchema.parse(await json(await open(MANIFEST))), hashes, open };
}

async function checkRoom(client: pg.Client, { projectId }: Manifest): Promise<void> {
  const { rowCount } = projectId
    ? await client.query('SELECT FROM "Project" WHERE id = $1', [projectId])
    : await client.query('SELECT FROM "Project" UNION ALL SELECT FROM "User" LIMIT 1');
  if (!rowCount) return;
  const newHome = "Restore it with DOCTUNE_HOME set to a new folder, or DATABASE_URL to a new database.";
  throw new DocTuneError(
    "conflict",
    projectId
      ? "This project is already here."
      : `Restoring never overwrites, and this installation has data. ${newHome}`,
  );
}

async function loadTables(client: pg.Client, { manifest: { projectId, tables }, open }: Archive): Promise<void> {
  // A project that someone passed on cannot bring accounts or keys with it.
  const allowed = rowsOfBackup(await tablesInOrder(client), projectId);
  for (const { name, columns, hash } of tables) {
    if (!allowed.has(name)) throw damaged();
    const digest = createHash("sha256");
    const rows = (await open(`tables/${name}`)).on("data", (bytes) => digest.update(bytes));
    await pipeline(
      rows,
      client.query(copy.from(`COPY ${quoted(name)} (${columns.map(quoted).join(", ")}) FROM STDIN`)),
    );
    if (digest.digest("hex") !== hash) throw damaged();
  }
}

async function load(archive: Archive): Promise<void> {
  const { manifest, hashes, open } = archive;
  async function restoreFile(hash: string): Promise<void> {
    if ((await writeStored(await open(`files/${hash}`))).hash !== hash) throw damaged();
  }
  const client = outliveLoss(new pg.Client(process.env.DATABASE_URL));
  await client.connect();
  try {
    await checkRoom(client, manifest);
    await inVersionOf(client, manifest, async () => {
      await client.query("SELECT pg_advisory_xact_lock_shared(hashtextextended($1, 0))", [FILES_LOCK]);
      for (const some of chunk(hashes, FILES_AT_ONCE)) await Promise.all(some.map(restoreFile));
      await loadTables(client, archive);
    });
  } finally {
    await client.end();
  }
}

/** Restores all of a backup or none. One from an older DocTune is brought up to date on the way in. */
export async function restoreBackup(file: string): Promise<{ projectId: string | null }> {
  let zip: yauzl.ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(file, { autoClose: false });
    const archive = await readArchive(zip);
    const { migrations, projectId } = archive.manifest;
    if (!isSubset(await knownMigrations(), migrations)) {
      throw new DocTuneError("conflict", "This backup is from a newer DocTune. Update DocTune to restore it.");
    }
    await withDatabase(() => load(archive));
    return { projectId };
  } catch (error) {
    if (!zip && (error as NodeJS.ErrnoException).code === "ENOENT")
      throw new DocTuneError("not-found", `There is no file at ${file}.`);
    throw explained(error) ?? damaged(error);
  } finally {
    zip?.close();
  }
}
