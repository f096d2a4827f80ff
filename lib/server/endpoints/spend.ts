import { groupBy, mapValues, sumBy } from "es-toolkit";
import { type Budget, spendLimitError } from "@/lib/models/budget";
import { db } from "@/lib/server/db";
import { keepRenewing, leaseFrom, takeWhenFree } from "./leases";

export type Allowance = {
  projectId: string;
  /** What the limit is for, such as `run:<id>`. Its spend is kept, so it carries over a restart. */
  account: string;
  /** Spend is reported apart for each purpose. */
  purpose: string;
  /** In US dollars. */
  limit: number;
  /** The purposes whose spend counts toward `limit`, this one among them. All of the account's unless given. */
  pool?: string[];
};

/** A budget that holds across every worker that shares the database. */
export function sharedBudget({ projectId, account, purpose, limit, pool }: Allowance): Budget {
  return {
    async reserve(most, signal) {
      const { id, now } = await takeWhenFree({ kind: "budget", name: account, signal }, async (tx, now) => {
        const [{ all, held }] = await tx.$queryRaw<{ all: number; held: number }[]>`
          SELECT coalesce(sum(dollars), 0) AS all,
                 coalesce(sum(dollars) FILTER (WHERE "heldUntil" > clock_timestamp()), 0) AS held
          FROM "Charge" WHERE account = ${account} AND (${!pool} OR purpose = ANY(${pool ?? []}))`;
        if (all - held + most > limit) throw spendLimitError(limit, all - held, most);
        if (all + most > limit) return undefined;
        const data = { projectId, account, purpose, dollars: most, heldUntil: leaseFrom(now) };
        return { ...(await tx.charge.create({ data })), now };
      });

      const where = { id, heldUntil: { not: null } };
      const stopRenewing = keepRenewing(now, (heldUntil) => db().charge.updateMany({ where, data: { heldUntil } }));
      return async (charge) => {
        stopRenewing();
        if (!charge) return void (await db().charge.deleteMany({ where }));
        const { dollars, assumed, usage } = charge;
        const data = { dollars, assumed, inputTokens: usage.input, outputTokens: usage.output, heldUntil: null };
        await db().charge.updateMany({ where, data });
      };
    },
  };
}

/** `dollars` is what is known to be spent. `assumed` also counts toward the limit: it stands for unknown costs. */
export type Spend = { dollars: number; assumed: number; calls: number; inputTokens: number; outputTokens: number };

/** What an account has spent, by purpose. Calls in flight are left out. */
export async function spendOf(account: string): Promise<Partial<Record<string, Spend>>> {
  const sums = await db().charge.groupBy({
    by: ["purpose", "assumed"],
    where: { account, OR: [{ heldUntil: null }, { heldUntil: { lt: new Date() } }] },
    _sum: { dollars: true, inputTokens: true, outputTokens: true },
    _count: true,
  });
  return mapValues(
    groupBy(sums, ({ purpose }) => purpose),
    (rows) => ({
      dollars: sumBy(rows, (row) => (row.assumed ? 0 : (row._sum.dollars ?? 0))),
      assumed: sumBy(rows, (row) => (row.assumed ? (row._sum.dollars ?? 0) : 0)),
      calls: sumBy(rows, (row) => row._count),
      inputTokens: sumBy(rows, (row) => row._sum.inputTokens ?? 0),
      outputTokens: sumBy(rows, (row) => row._sum.outputTokens ?? 0),
    }),
  );
}
