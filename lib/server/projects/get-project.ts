import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { authorize, may } from "@/lib/server/permissions";
import { hasFields, storedProject } from "@/lib/server/store/projects";

export const getProject = operation({
  input: z.object({ projectId: z.string() }),
  needs: "view",
  async run({ projectId }, actor) {
    const [{ id, name, schema, synthetic, segmentBy, blindTest }, role, openQuestions, runs] = await Promise.all([
      storedProject(projectId),
      authorize(actor, projectId, "view"),
      db().question.count({ where: { projectId, answer: null } }),
      db().run.count({ where: { projectId } }),
    ]);
    const can = { label: may(role, "label"), tune: may(role, "tune"), manage: may(role, "manage") };
    return {
      id,
      name,
      schema,
      hasFields: hasFields(schema),
      hasRuns: runs > 0,
      synthetic,
      segmentBy,
      blindTest,
      role,
      can,
      openQuestions,
    };
  },
});
