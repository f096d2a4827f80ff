import pg from "pg";
import { DocTuneError } from "@/lib/errors";

/**
 * Does `work` unless another process is working on this run. The lock belongs to a connection, so Postgres frees it
 * the moment that its holder dies. `lost` fires if the connection goes first.
 */
export async function withRunLock(runId: string, work: (lost: AbortSignal) => Promise<void>): Promise<void> {
  const client = new pg.Client({ connectionString: process.env.DATABASE_URL, keepAlive: true });
  const lost = new AbortController();
  client.on("error", (cause) =>
    lost.abort(new DocTuneError("unavailable", "The database went away during the run.", { cause })),
  );
  await client.connect();
  try {
    const { rows } = await client.query("SELECT pg_try_advisory_lock(hashtextextended($1, 0)) AS held", [
      `run ${runId}`,
    ]);
    if (rows[0].held) await work(lost.signal);
  } finally {
    await client.end();
  }
}
