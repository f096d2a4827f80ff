import { sumBy } from "es-toolkit";
import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { listProjects } from "@/lib/server/projects/list-projects";
import { FIGURE_COLUMNS, headlineOf } from "@/lib/server/store/figure";

const SPEND_DAYS = 30;

/** Each project's live config with its most trusted figure, the newest where it has several. */
async function liveConfigs(projectIds: string[]) {
  const evaluations = { select: FIGURE_COLUMNS, orderBy: { snapshot: { number: "desc" as const } } };
  const approvals = await db().approval.findMany({
    where: { projectId: { in: projectIds } },
    orderBy: { number: "desc" },
    distinct: "projectId",
    select: { projectId: true, config: { select: { number: true, evaluations } } },
  });
  return new Map(
    approvals.map(({ projectId, config }) => {
      const figure = config && headlineOf(config.evaluations);
      return [projectId, figure && { number: config.number, ...figure, fields: undefined }];
    }),
  );
}

/** Every project that the actor may see, with what a manager asks first. The number of queries does not grow with them. */
export const getOverview = operation({
  input: z.object({}),
  needs: "signed-in",
  async run(_, actor) {
    const projects = await listProjects(actor, {});
    const ids = projects.map(({ id }) => id);
    const projectId = { in: ids };
    const since = new Date(Date.now() - SPEND_DAYS * 24 * 3600_000);
    const [live, charges, runs, queued, waiting] = await Promise.all([
      liveConfigs(ids),
      db().charge.groupBy({
        by: ["projectId", "assumed"],
        where: { projectId, createdAt: { gte: since }, OR: [{ heldUntil: null }, { heldUntil: { lt: new Date() } }] },
        _sum: { dollars: true },
      }),
      db().run.findMany({
        where: { projectId, endedAt: null },
        orderBy: { number: "asc" },
        select: { id: true, projectId: true, number: true, status: true },
      }),
      db().job.groupBy({ by: ["projectId"], where: { projectId, status: "queued" }, _count: true }),
      db().job.groupBy({ by: ["projectId"], where: { projectId, review: "waiting" }, _count: true }),
    ]);

    return {
      spendDays: SPEND_DAYS,
      projects: projects.map((project) => {
        const own = <Row extends { projectId: string }>(rows: Row[]) =>
          rows.filter((row) => row.projectId === project.id);
        return {
          ...project,
          live: live.get(project.id) ?? null,
          spend: sumBy(own(charges), ({ assumed, _sum }) => (assumed ? 0 : (_sum.dollars ?? 0))),
          /** Whether there were also calls whose price is not known. */
          spendIsPartial: own(charges).some(({ assumed }) => assumed),
          unfinishedRuns: own(runs),
          processing: sumBy(own(queued), ({ _count }) => _count),
          toReview: sumBy(own(waiting), ({ _count }) => _count),
        };
      }),
    };
  },
});

export type Overview = Awaited<ReturnType<typeof getOverview>>;
