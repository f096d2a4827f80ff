import { sumBy } from "es-toolkit";
import { z } from "zod";
import type { Schema } from "@/lib/schema/schema";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";

export const listProjects = operation({
  input: z.object({}),
  needs: "signed-in",
  async run(_, actor) {
    const projects = await db().project.findMany({
      where: actor.isAdmin ? {} : { members: { some: { userId: actor.userId ?? "" } } },
      orderBy: { createdAt: "desc" },
      include: { _count: { select: { runs: true, questions: { where: { answer: null } } } } },
    });
    const counts = await db().document.groupBy({
      by: ["projectId", "progress"],
      where: { projectId: { in: projects.map(({ id }) => id) }, split: { not: null } },
      _count: true,
    });
    return projects.map(({ id, name, schema, synthetic, createdAt, _count }) => {
      const own = counts.filter(({ projectId }) => projectId === id);
      return {
        id,
        name,
        synthetic,
        task: (schema as Schema).task,
        createdAt: createdAt.toISOString(),
        documents: sumBy(own, (count) => count._count),
        labelled: own.find(({ progress }) => progress === "done")?._count ?? 0,
        runs: _count.runs,
        openQuestions: _count.questions,
      };
    });
  },
});
