import { RateLimiterMemory } from "rate-limiter-flexible";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { hashBytes } from "@/lib/hash";
import { db } from "@/lib/server/db";
import { addressOf } from "@/lib/server/http/guard";
import { countRequest } from "@/lib/server/http/rate-limit";
import { operation } from "@/lib/server/operation";
import type { Actor } from "@/lib/server/permissions";
import { randomToken } from "@/lib/server/secrets";

const REQUESTS_A_MINUTE = Number(process.env.DOCTUNE_REQUESTS_A_MINUTE) || 12_000;
const limiter = new RateLimiterMemory({ points: REQUESTS_A_MINUTE, duration: 60 });

export const createApiKey = operation({
  input: z.object({ projectId: z.string(), name: z.string().trim().min(1, "Give the key a name.").max(100) }),
  needs: "manage",
  audit: { kind: "access", action: "Made an API key" },
  async run(data, { userId: makerId }) {
    const key = `doctune_${randomToken()}`;
    await db().apiKey.create({ data: { ...data, makerId, keyHash: hashBytes(key), ending: key.slice(-4) } });
    return { key };
  },
});

export const listApiKeys = operation({
  input: z.object({ projectId: z.string() }),
  needs: "manage",
  audit: false,
  async run(where) {
    const keys = await db().apiKey.findMany({
      where,
      include: { maker: { select: { name: true } } },
      orderBy: { createdAt: "asc" },
    });
    return keys.map(({ id, name, ending, maker, lastUsedAt }) => ({
      id,
      name,
      ending,
      madeBy: maker?.name ?? null,
      lastUsedAt: lastUsedAt?.toISOString(),
    }));
  },
});

export const revokeApiKey = operation({
  input: z.object({ projectId: z.string(), keyId: z.string() }),
  needs: "manage",
  audit: { kind: "access", action: "Revoked an API key" },
  async run({ projectId, keyId }) {
    await db().apiKey.deleteMany({ where: { projectId, id: keyId } });
  },
});

/** The holder of the request's API key. */
export async function keyHolder(headers: Headers): Promise<Actor & Required<Pick<Actor, "key">>> {
  const given = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  if (!given) throw new DocTuneError("signed-out", "Send an API key in the header `Authorization: Bearer KEY`.");
  const key = await db().apiKey.findUnique({ where: { keyHash: hashBytes(given) } });
  if (!key) throw new DocTuneError("signed-out", "This API key is wrong or has been revoked.");
  const { isFirstInDuration } = await countRequest(
    limiter,
    key.id,
    `A key may make ${REQUESTS_A_MINUTE} requests a minute.`,
  );
  if (isFirstInDuration) await db().apiKey.updateMany({ where: { id: key.id }, data: { lastUsedAt: new Date() } });
  return {
    userId: null,
    isAdmin: false,
    key: { projectId: key.projectId, name: key.name },
    address: addressOf(headers),
  };
}
