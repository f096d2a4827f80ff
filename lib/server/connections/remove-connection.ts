import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { connectionInput } from "./stored-connection";

/** The batches that it brought stay. Events that it has not yet been sent are dropped. */
export const removeConnection = operation({
  input: connectionInput,
  needs: "manage",
  audit: { kind: "access", action: "Removed a source or destination" },
  async run({ projectId, connectionId }) {
    await db().connection.deleteMany({ where: { projectId, id: connectionId } });
  },
});
