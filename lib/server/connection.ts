import type pg from "pg";

/** A lost connection fails its queries. Unless something also listens for its error, it ends the whole process. */
export const outliveLoss = <Client extends pg.ClientBase>(client: Client): Client => client.on("error", () => {});

/** A pool listens only while a connection is idle. */
export const poolSettings = (): pg.PoolConfig => ({
  connectionString: process.env.DATABASE_URL,
  onConnect: (client) => void outliveLoss(client),
});
