import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import type { Prisma } from "@/lib/server/generated/client";
import { operation } from "@/lib/server/operation";
import type { Actor } from "@/lib/server/permissions";
import { documentInput, findDocument } from "@/lib/server/store/documents";
import type { Transaction } from "@/lib/server/store/projects";

/** How long a document stays with a tab that has stopped renewing its lease, because it is hidden or has crashed. */
const LEASE_MILLISECONDS = 2 * 60_000;

/** An id that a browser tab makes up for itself, so that two tabs of one person are two editors. */
export const tabSchema = z.string().regex(/^[\w-]{1,64}$/);

/** Who else has a document open for editing. `isYou` means the same person in another tab. */
export type Holder = { name: string; isYou: boolean };

/** The running leases of anyone but this tab or, where the tab is not known, of anyone but this person. */
export const heldByOthers = ({ userId }: Actor, tab?: string): Prisma.DocumentLeaseWhereInput => ({
  heldUntil: { gt: new Date() },
  NOT: { userId: userId ?? "", tab },
});

/** A caller without a tab holds no lease, so every lease is someone else's. */
export async function otherHolder(
  { documentId, tab = "" }: { documentId: string; tab?: string },
  actor: Actor,
  client: Transaction = db(),
): Promise<Holder | null> {
  const lease = await client.documentLease.findFirst({
    where: { documentId, ...heldByOthers(actor, tab) },
    select: { userId: true, user: { select: { name: true } } },
  });
  return lease && { name: lease.user.name, isYou: lease.userId === actor.userId };
}

const leaseInput = documentInput.extend({ tab: tabSchema });

/** Takes or renews the lease on a document. One that another tab holds is taken only with `takeOver`. */
export const takeLease = operation({
  input: leaseInput.extend({ takeOver: z.boolean().default(false) }),
  needs: "label",
  async run({ tab, takeOver, ...ids }, { userId }) {
    if (!userId) throw new DocTuneError("invalid", "Only a person can open a document for editing.");
    await findDocument(ids, { id: true });
    const now = new Date();
    const taken = await db().$executeRaw`
      INSERT INTO "DocumentLease" AS lease ("documentId", "userId", tab, "heldUntil")
      VALUES (${ids.documentId}, ${userId}, ${tab}, ${new Date(now.getTime() + LEASE_MILLISECONDS)})
      ON CONFLICT ("documentId") DO UPDATE
      SET "userId" = excluded."userId", tab = excluded.tab, "heldUntil" = excluded."heldUntil"
      WHERE ${takeOver} OR lease."heldUntil" <= ${now} OR (lease."userId", lease.tab) = (excluded."userId", excluded.tab)`;
    return { isHeld: taken > 0 };
  },
});

export const releaseLease = operation({
  input: leaseInput,
  needs: "label",
  run: ({ projectId, documentId, tab }, { userId }) =>
    db().documentLease.deleteMany({ where: { documentId, document: { projectId }, userId: userId ?? "", tab } }),
});
