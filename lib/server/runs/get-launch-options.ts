import { sumBy } from "es-toolkit";
import { z } from "zod";
import { modelsNamed } from "@/lib/config/models-named";
import { db } from "@/lib/server/db";
import { environmentFor } from "@/lib/server/model-endpoints/environment-for";
import { endpointsFor } from "@/lib/server/model-endpoints/project-access";
import { monthOf } from "@/lib/server/model-endpoints/spend";
import { operation } from "@/lib/server/operation";
import { pipelineOf } from "@/lib/server/store/configs";
import { inSets } from "@/lib/server/store/documents";

/** The models that a project may use, the most capable first. */
export async function modelsSetUp(projectId: string) {
  return (await environmentFor({ projectId, account: "none", purpose: "none", limit: 0 })).models;
}

/** What the form for a brief offers, and the sizes that its estimate is made from. */
export const getLaunchOptions = operation({
  input: z.object({ projectId: z.string() }),
  needs: "tune",
  async run({ projectId }) {
    const [models, month, groups, configs] = await Promise.all([
      modelsSetUp(projectId),
      monthOf(projectId),
      db().document.groupBy({
        by: ["split", "segment"],
        where: { ...inSets(projectId), progress: { not: "unlabelled" } },
        _sum: { pages: true },
        orderBy: { segment: "asc" },
      }),
      db().config.findMany({
        where: {
          projectId,
          yaml: { not: null },
          OR: [{ iterations: { none: {} } }, { iterations: { some: { kept: true } } }],
        },
        orderBy: { number: "desc" },
        take: 30,
      }),
    ]);
    const pagesIn = (split: string) => sumBy(groups, (group) => (group.split === split ? (group._sum.pages ?? 0) : 0));
    return {
      models: models.list,
      textractPrice: models.reader?.pricePerPage ?? null,
      month: { cap: month.cap, left: Math.max(0, month.cap - month.spent) },
      isWithheld: (await endpointsFor(projectId)).withheld.some(({ models }) => models.length > 0),
      pages: { eval: pagesIn("eval"), test: pagesIn("test") },
      segments: groups.flatMap(({ split, segment }) => (split === "eval" && segment !== null ? segment : [])),
      configs: configs.map((config) => ({
        id: config.id,
        number: config.number,
        name: config.name ?? config.reason,
        models: modelsNamed(pipelineOf(config)),
      })),
    };
  },
});

export type LaunchOptions = Awaited<ReturnType<typeof getLaunchOptions>>;
