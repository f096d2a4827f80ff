import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { DocTuneError, messageOf } from "@/lib/errors";
import { outliveLoss } from "@/lib/server/connection";
import { closeDb } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { log } from "@/lib/server/log";
import { closeQueues } from "@/lib/server/queues";
import { migrate } from "./migrate";
import { joinPrivatePostgres, leavePrivatePostgres } from "./private-postgres";

/** `migrations` holds a new database at an earlier version, so that the next migration can be tested on its rows. */
type Options = { migrations?: number };

async function openGiven(url: string, { migrations }: Options): Promise<() => Promise<void>> {
  const client = outliveLoss(new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 }));
  await client.connect().catch((cause) => {
    const reason = messageOf(cause) || cause.code;
    throw new DocTuneError("unavailable", `The database in DATABASE_URL cannot be reached: ${reason}`, { cause });
  });
  await migrate(client, migrations).finally(() => client.end());
  return async () => {};
}

/** While it is open, a private Postgres that dies is started again, on the port that everyone already has. */
async function openPrivate({ migrations }: Options): Promise<() => Promise<void>> {
  let closing = false;
  let port: number | undefined;
  async function hold(): Promise<pg.Client> {
    const { url, client } = await joinPrivatePostgres(port);
    port = client.port;
    process.env.DATABASE_URL = url;
    client.once("end", () => {
      if (!closing) held = holdAgain();
    });
    return client;
  }
  const holdAgain = (): Promise<pg.Client> =>
    hold().catch(async (err) => {
      if (closing) throw err;
      log.error({ err }, "Postgres stopped and could not be started again");
      await sleep(2000);
      return holdAgain();
    });
  async function close() {
    closing = true;
    delete process.env.DATABASE_URL;
    await leavePrivatePostgres(await held);
  }

  let held = hold();
  await migrate(await held, migrations).catch(async (error) => {
    await close();
    throw error;
  });
  return close;
}

/** Whether there is one to open, so that none would be made. */
export const hasDatabase = (): boolean => Boolean(process.env.DATABASE_URL) || existsSync(homePath("postgres"));

/** Opens the database of DATABASE_URL, or else the private one, and migrates it. Returns what closes it. */
export async function openDatabase(options: Options = {}): Promise<() => Promise<void>> {
  const close = await (process.env.DATABASE_URL ? openGiven(process.env.DATABASE_URL, options) : openPrivate(options));
  return async () => {
    await closeQueues();
    await closeDb();
    await close();
  };
}

export async function withDatabase<Result>(work: () => Promise<Result>, options?: Options): Promise<Result> {
  const close = await openDatabase(options);
  try {
    return await work();
  } finally {
    await close();
  }
}
