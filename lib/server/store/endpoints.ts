import { symmetricDecrypt, symmetricEncrypt } from "better-auth/crypto";
import { type Endpoint, endpointSchema } from "@/lib/providers/endpoint";
import { endpointsFromEnvironment } from "@/lib/providers/from-environment";
import { db } from "@/lib/server/db";
import { installationSecret } from "@/lib/server/secrets";

const encryptionKey = () => `endpoint keys:${installationSecret()}`;

export const sealKey = (key: string): Promise<string> => symmetricEncrypt({ key: encryptionKey(), data: key });

/** Null for a key that was sealed under another DOCTUNE_SECRET. */
export const unseal = (data: string): Promise<string | null> =>
  symmetricDecrypt({ key: encryptionKey(), data }).catch(() => null);

/** `id` is null for one that the environment sets up. */
export type KnownEndpoint = Endpoint & { id: string | null; keyIsLost?: boolean };

/** How a project's access names an endpoint. A stored one can be renamed, and one of the environment has no id. */
export const referenceTo = ({ id, name }: KnownEndpoint): string => id ?? `environment:${name}`;

export async function storedEndpoints(): Promise<KnownEndpoint[]> {
  const rows = await db().endpoint.findMany({ orderBy: { createdAt: "asc" } });
  return Promise.all(
    rows.map(async ({ id, settings, sealedKey }) => {
      const key = sealedKey && (await unseal(sealedKey));
      return { ...endpointSchema.parse(settings), id, key: key ?? "", keyIsLost: sealedKey !== null && key === null };
    }),
  );
}

/** With their keys in the clear: never hand these to an operation's caller. */
export async function allEndpoints(): Promise<KnownEndpoint[]> {
  const [stored, fromEnvironment] = await Promise.all([storedEndpoints(), endpointsFromEnvironment()]);
  return [...stored, ...fromEnvironment.map((endpoint) => ({ ...endpoint, id: null }))];
}
