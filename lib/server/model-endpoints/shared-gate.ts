import { sumBy } from "es-toolkit";
import { type Gate, isWithinRate, MINUTE, memoryGate } from "@/lib/providers/gate";
import { db } from "@/lib/server/db";
import { keepRenewing, leaseFrom, takeWhenFree } from "./leases";

/** Holds an endpoint's limits across every worker that shares the database. */
export function sharedGate(): Gate {
  // Calls stand in line here first, so that no more of them ask the database than could be let through.
  const line = memoryGate();

  return async (limits, tokens, signal) => {
    const { name: endpoint, concurrency } = limits;
    const leaveLine = await line({ name: endpoint, concurrency }, tokens);
    const { id, startedAt } = await takeWhenFree({ kind: "gate", name: endpoint, signal }, async (tx, now) => {
      const calls = await tx.endpointCall.findMany({ where: { endpoint } });
      const inFlight = calls.filter(({ heldUntil }) => heldUntil && heldUntil > now);
      const recent = calls.filter((call) => now.getTime() - call.startedAt.getTime() < MINUTE);
      const lastMinute = { requests: recent.length, tokens: sumBy(recent, (call) => call.tokens) };
      if (inFlight.length >= concurrency || !isWithinRate(limits, lastMinute, tokens)) return undefined;
      const over = calls.filter((call) => !recent.includes(call) && !inFlight.includes(call)).map((call) => call.id);
      if (over.length > 0) await tx.endpointCall.deleteMany({ where: { id: { in: over } } });
      return tx.endpointCall.create({ data: { endpoint, tokens, startedAt: now, heldUntil: leaseFrom(now) } });
    }).catch((error) => {
      leaveLine();
      throw error;
    });

    const where = { id, heldUntil: { not: null } };
    const hold = (heldUntil: Date | null) => db().endpointCall.updateMany({ where, data: { heldUntil } });
    const stopRenewing = keepRenewing(startedAt, hold);
    return () => {
      stopRenewing();
      const isRated = limits.requestsPerMinute || limits.tokensPerMinute;
      return (isRated ? hold(null) : db().endpointCall.deleteMany({ where })).finally(leaveLine);
    };
  };
}
