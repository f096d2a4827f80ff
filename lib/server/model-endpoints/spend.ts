import { groupBy, mapValues, sumBy } from "es-toolkit";
import { formatMoney } from "@/lib/format";
import { type Budget, spendLimitError } from "@/lib/providers/budget";
import { ModelError } from "@/lib/providers/model-error";
import { db } from "@/lib/server/db";
import { Prisma } from "@/lib/server/generated/client";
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
  /** A part of `limit` that is kept for later work, with that work in words. */
  heldBack?: { dollars: number; for: string };
};

type Client = Prisma.TransactionClient;

/** In US dollars: what some charges have cost, and what is set aside for those of calls in flight. */
async function totalOf(client: Client, which: Prisma.Sql): Promise<{ spent: number; held: number }> {
  const [total] = await client.$queryRaw<{ spent: number; held: number }[]>`
    SELECT coalesce(sum(dollars) FILTER (WHERE "heldUntil" IS NULL OR "heldUntil" <= statement_timestamp()), 0) AS spent,
           coalesce(sum(dollars) FILTER (WHERE "heldUntil" > statement_timestamp()), 0) AS held
    FROM "Charge" WHERE ${which}`;
  return total;
}

/** A project's cap, and what counts toward it in this calendar month. */
export async function monthOf(projectId: string, client: Client = db()) {
  const access = await client.modelAccess.findUnique({ where: { projectId } });
  const thisMonth = Prisma.sql`"projectId" = ${projectId} AND "createdAt" >= date_trunc('month', now() AT TIME ZONE 'UTC')`;
  return { cap: access?.monthlyCap ?? 0, ...(await totalOf(client, thisMonth)) };
}

/** Whether a call fits the project's cap beside those in flight. Throws if it would not fit even alone. */
async function fitsMonth(client: Client, projectId: string, most: number): Promise<boolean> {
  const { cap, spent, held } = await monthOf(projectId, client);
  if (spent + most <= cap) return spent + held + most <= cap;
  throw new ModelError(
    "no-quota",
    `This project has reached its monthly cap of ${formatMoney(cap)}: ${formatMoney(spent)} is used, and the next call could cost ${formatMoney(most)}. An admin of this installation can raise the cap on the Models page.`,
  );
}

/** The same for an allowance. */
async function fitsAllowance(client: Client, allowance: Allowance, most: number): Promise<boolean> {
  const { account, pool, limit, heldBack } = allowance;
  const { spent, held } = await totalOf(
    client,
    Prisma.sql`account = ${account} AND (${!pool} OR purpose = ANY(${pool ?? []}))`,
  );
  const open = limit - (heldBack?.dollars ?? 0);
  if (spent + most <= open) return spent + held + most <= open;
  const error = spendLimitError(limit, spent, most);
  if (heldBack?.dollars)
    error.message += ` ${formatMoney(heldBack.dollars)} of the limit is held back for ${heldBack.for}.`;
  throw error;
}

/** A budget that holds an allowance and its project's monthly cap, across every worker that shares the database. */
export function sharedBudget(allowance: Allowance): Budget {
  const { projectId, account, purpose } = allowance;
  return {
    async reserve(most, signal) {
      const { id, now } = await takeWhenFree({ kind: "budget", name: projectId, signal }, async (tx, now) => {
        const fits =
          (await fitsAllowance(tx, allowance, most)) && (most === 0 || (await fitsMonth(tx, projectId, most)));
        if (!fits) return undefined;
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
