import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { type Received, startModelServer } from "@/test/model-server";
import { databaseUrlOf } from "@/test/server";
import { expect } from "./fixtures";

const PATIENCE = { timeout: 300_000 };

/** Asks until the server acknowledges, as a client would. */
export async function insist<Result>(ask: () => Promise<Result>): Promise<Result> {
  for (const deadline = Date.now() + PATIENCE.timeout; ; await sleep(200)) {
    try {
      return await ask();
    } catch (error) {
      if (Date.now() > deadline || /"code":"(?!unavailable)/.test(error.message)) throw error;
    }
  }
}

export const until = <Result>(ask: () => Promise<Result>, isDone: (result: Result) => boolean) =>
  insist(async () => {
    const result = await ask();
    if (!isDone(result)) throw new Error(`Still unfinished: ${JSON.stringify(result).slice(0, 300)}`);
    return result;
  });

/**
 * A model that gives the document's first long number for every field. Each answer says by its count of output tokens which request
 * it was for, so that it can be told apart among the stored answers.
 */
export async function watchedModel(home: string) {
  async function storedAmong(numbers: number[]): Promise<number[]> {
    const client = new pg.Client(await databaseUrlOf(home)).on("error", () => {});
    try {
      await client.connect();
      const { rows } = await client.query(
        `SELECT (answer::json #>> '{usage,output}')::int - 1 AS number FROM "CachedAnswer"`,
      );
      return rows.map(({ number }) => number).filter((number) => numbers.includes(number));
    } finally {
      await client.end().catch(() => {});
    }
  }

  /** For each model, the numbers of the requests for each question of the round under way. */
  const rounds = { tuning: new Map<string, number[]>(), processing: new Map<string, number[]>() };
  const counts = { asked: 0, again: 0, afterStoring: 0 };
  const server = await startModelServer(async ({ body, last, output }: Received, number) => {
    const [round, question] = [rounds[body.model as keyof typeof rounds], JSON.stringify(body)];
    const earlier = round.get(question) ?? [];
    round.set(question, [...earlier, number]);
    counts.asked++;
    if (earlier.length > 0) {
      counts.again++;
      if ((await insist(() => storedAmong(earlier))).length > 0) counts.afterStoring++;
    }
    const found = /\S*\d{4,}\S*/.exec(last)?.[0] ?? null;
    const json = Object.fromEntries(Object.keys(output.properties).map((name) => [name, found]));
    return { json, usage: { output: number + 1 }, delay: 100 + (number % 8) * 100 };
  });

  const models = Object.keys(rounds).map((name) => ({ name, inputPrice: 1, outputPrice: 0, contextTokens: 200_000 }));
  // A worker that dies keeps its places in the endpoint's line for a minute.
  const { key, ...settings } = server.endpoint({ models, concurrency: 500 });
  return {
    ...{ counts, close: server.close, endpoint: { key, settings } },
    /** Every question of the round has a stored answer, so none could have been paid for again unnoticed. */
    async endRound(model: keyof typeof rounds) {
      const questions = [...rounds[model].values()];
      const stored = await insist(() => storedAmong(questions.flat()));
      expect(questions.length).toBeGreaterThan(0);
      expect(questions.filter((numbers) => !numbers.some((number) => stored.includes(number)))).toEqual([]);
      rounds[model].clear();
    },
  };
}
