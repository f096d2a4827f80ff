import { z } from "zod";
import { describeChanges } from "@/lib/schema/describe-changes";
import type { Schema } from "@/lib/schema/schema";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { storedProject } from "@/lib/server/store/projects";

const MOST_LISTED = 30;

/** The latest changes of the fields, the newest first, each with the schema that it replaced. */
export const listSchemaChanges = operation({
  input: z.object({ projectId: z.string() }),
  needs: "view",
  async run({ projectId }) {
    const [project, earlier] = await Promise.all([
      storedProject(projectId),
      db().earlierSchema.findMany({ where: { projectId }, orderBy: { number: "desc" }, take: MOST_LISTED }),
    ]);
    const versions = [project, ...earlier].map(({ schema }) => schema as Schema);
    return earlier.map(({ number, replacedBy, replacedAt }, index) => ({
      number,
      by: replacedBy,
      at: replacedAt.toISOString(),
      before: versions[index + 1],
      changes: describeChanges(versions[index + 1], versions[index]),
    }));
  },
});
