import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";

export const connectionInput = z.object({ projectId: z.string(), connectionId: z.string() });

export async function storedConnection({ projectId, connectionId }: z.infer<typeof connectionInput>) {
  const connection = await db().connection.findUnique({ where: { id: connectionId, projectId } });
  if (!connection) throw new DocTuneError("not-found", "This source or destination no longer exists.");
  return connection;
}
