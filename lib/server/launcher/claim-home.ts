import { hostname } from "node:os";
import pg from "pg";
import { DocTuneError } from "@/lib/errors";
import { homePath } from "@/lib/server/home";
import { publicUrl } from "@/lib/server/http/address";
import { log } from "@/lib/server/log";

/** One server to a home folder. The claim is a lock in Postgres, which a killed process cannot leave behind. */
export async function claimHome(): Promise<() => Promise<void>> {
  let client: pg.Client;
  let retry: NodeJS.Timeout | undefined;
  let released = false;

  async function claim(): Promise<boolean> {
    client = new pg.Client(process.env.DATABASE_URL);
    client.on("error", (err) => log.debug({ err }, "The claim on the home folder was lost"));
    client.once("end", () => {
      if (!released)
        retry = setTimeout(() => claim().catch((err) => log.debug({ err }, "Postgres is still away")), 1000);
    });
    await client.connect();
    const key = `serve ${hostname()} ${homePath()}`;
    return (await client.query("SELECT pg_try_advisory_lock(hashtextextended($1, 0)) AS ours", [key])).rows[0].ours;
  }
  async function release() {
    released = true;
    clearTimeout(retry);
    await client.end();
  }

  if (await claim()) return release;
  await release();
  throw new DocTuneError("conflict", `DocTune is already running, at ${publicUrl()}`);
}
