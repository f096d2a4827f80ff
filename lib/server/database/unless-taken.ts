import pg from "pg";
import { DocTuneError } from "@/lib/errors";

export type UnlessTaken = (name: string, work: (lost: AbortSignal) => Promise<void>) => Promise<void>;

/** Gives `use` an `unlessTaken` whose locks share one connection, for many pieces of work in a row. */
export async function withLocks(use: (unlessTaken: UnlessTaken) => Promise<void>): Promise<void> {
  const client = new pg.Client({ connectionString: process.env.DATABASE_URL, keepAlive: true });
  const lost = new AbortController();
  client.on("error", (cause) =>
    lost.abort(new DocTuneError("unavailable", "The database went away during this work.", { cause })),
  );
  await client.connect();
  try {
    await use(async (name, work) => {
      const { rows } = await client.query("SELECT pg_try_advisory_lock(hashtextextended($1, 0)) AS held", [name]);
      if (!rows[0].held) return;
      await work(lost.signal);
      lost.signal.throwIfAborted();
      await client.query("SELECT pg_advisory_unlock(hashtextextended($1, 0))", [name]);
    });
  } finally {
    await client.end();
  }
}

/**
 * Does long `work` unless another process is doing the work of this name. The lock belongs to a connection, so Postgres
 * frees it the moment that its holder dies. `lost` fires if the connection goes first.
 */
export const unlessTaken: UnlessTaken = (name, work) => withLocks((once) => once(name, work));
