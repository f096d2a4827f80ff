import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { connectionInput, storedConnection } from "./stored-connection";

/** Sends one event again under its own id or, with none named, all whose last attempt failed. */
export const replayDeliveries = operation({
  input: connectionInput.extend({ deliveryId: z.string().optional() }),
  needs: "manage",
  audit: { kind: "export", action: "Sent results to a destination again" },
  async run({ deliveryId, ...ids }) {
    const { id: connectionId } = await storedConnection(ids);
    const chosen = deliveryId ? { id: deliveryId } : { problem: { not: null } };
    return db().delivery.updateMany({ where: { connectionId, ...chosen }, data: { dueAt: new Date() } });
  },
});
