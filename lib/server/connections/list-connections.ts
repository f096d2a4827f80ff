import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { settingsSchema } from "./settings";
import { connectionInput, storedConnection } from "./stored-connection";

const LOGGED = 100;

/** A webhook's address may itself be a secret, so only those who manage the project see these. */
export const listConnections = operation({
  input: z.object({ projectId: z.string() }),
  needs: "manage",
  audit: false,
  async run(where) {
    const connections = await db().connection.findMany({
      where,
      orderBy: { createdAt: "asc" },
      include: { _count: { select: { deliveries: { where: { problem: { not: null } } } } } },
    });
    return connections.map(({ id, name, isDestination, settings, addedBy, checkedAt, problem, _count }) => ({
      ...{ id, name, isDestination, addedBy, problem },
      settings: settingsSchema.parse(settings),
      checkedAt: checkedAt?.toISOString() ?? null,
      undelivered: _count.deliveries,
    }));
  },
});

/** The newest events, with those that did not arrive first. */
export const listDeliveries = operation({
  input: connectionInput,
  needs: "manage",
  audit: false,
  async run(ids) {
    const deliveries = await db().delivery.findMany({
      where: { connectionId: (await storedConnection(ids)).id },
      orderBy: [{ problem: { sort: "asc", nulls: "last" } }, { createdAt: "desc" }],
      take: LOGGED,
      include: { job: { select: { name: true } } },
    });
    return deliveries.map(({ id, job, outcome, attempts, problem, createdAt, dueAt, deliveredAt }) => ({
      ...{ id, outcome, attempts, problem, document: job.name },
      createdAt: createdAt.toISOString(),
      dueAt: dueAt?.toISOString() ?? null,
      isDelivered: deliveredAt !== null && problem === null,
    }));
  },
});
