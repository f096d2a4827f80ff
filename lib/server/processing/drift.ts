import { evidenceFor } from "@/lib/server/approvals/evidence";
import { db } from "@/lib/server/db";
import type { StoredEvaluation } from "@/lib/server/store/evaluations";
import { automationOf } from "@/lib/server/store/marks";
import type { StoredProject } from "@/lib/server/store/projects";
import { ruleOf } from "@/lib/server/store/review-rule";

/** `count` documents out of `of`. */
type Share = { count: number; of: number };
type Sign = "unknownLayout" | "doubt";

const RECENT_DOCUMENTS = 50;
const FEWEST_TO_COMPARE = 20;
/** A rise is shown when it is this large, and this many standard errors: by chance, about 1 time in 100. */
const RISE = { share: 0.1, errors: 2.33 };

function hasRisen(usual: Share, recent: Share): boolean {
  if (usual.of === 0 || recent.count < 3) return false;
  const pooled = (usual.count + recent.count) / (usual.of + recent.of);
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / usual.of + 1 / recent.of));
  const rise = recent.count / recent.of - usual.count / usual.of;
  return rise >= RISE.share && rise > RISE.errors * error;
}

/** Of the documents that a config was measured on, those whose layout no other tuning document has. */
async function unknownWhenMeasured({ id }: StoredEvaluation, projectId: string): Promise<Share> {
  const [share] = await db().$queryRaw<Share[]>`
    SELECT count(*)::int AS "of", count(*) FILTER (WHERE NOT EXISTS (
      SELECT FROM "Document" o
      WHERE o."projectId" = ${projectId} AND o.split = 'eval' AND o.progress <> 'unlabelled' AND o.layout = d.layout AND o.id <> d.id
    ))::int AS count
    FROM "Prediction" p JOIN "Document" d ON d.id = p."documentId" WHERE p."evaluationId" = ${id} AND d.layout IS NOT NULL`;
  return share;
}

/**
 * The latest documents against those before them. Doubt depends on the config and the rule of review, so only documents
 * processed as they now would be are counted. Until there are enough, the usual is what the config was measured on.
 */
export async function driftOf(
  { id: projectId, maxError, reviewThreshold: threshold }: StoredProject,
  configId: string,
) {
  const live = { projectId, configId, maxError, threshold };
  const jobs = await db().job.findMany({
    where: { projectId: live.projectId, status: "done", batch: live },
    orderBy: [{ createdAt: "desc" }, { position: "desc" }],
    take: 21 * RECENT_DOCUMENTS,
    select: { knownLayout: true, doubts: true },
  });
  const sharesOf = (some: typeof jobs): Record<Sign, Share> => ({
    unknownLayout: { count: some.filter((job) => !job.knownLayout).length, of: some.length },
    doubt: { count: some.filter((job) => (job.doubts as unknown[]).length > 0).length, of: some.length },
  });
  const recent = sharesOf(jobs.slice(0, RECENT_DOCUMENTS));
  const earlier = jobs.slice(RECENT_DOCUMENTS);
  const evaluation = earlier.length < FEWEST_TO_COMPARE && (await evidenceFor(projectId, configId));
  async function sharesWhenMeasured(measured: StoredEvaluation): Promise<Record<Sign, Share>> {
    const { documents, untouched } = await automationOf(measured, ruleOf(live));
    return {
      unknownLayout: await unknownWhenMeasured(measured, projectId),
      doubt: { count: documents - untouched, of: documents },
    };
  }
  const usual = evaluation ? await sharesWhenMeasured(evaluation) : sharesOf(earlier);
  return {
    against: evaluation ? ("measured" as const) : ("earlier" as const),
    signs: (["unknownLayout", "doubt"] as const).map((sign) => ({
      sign,
      recent: recent[sign],
      usual: usual[sign],
      hasRisen: hasRisen(usual[sign], recent[sign]),
    })),
  };
}

/** The last 30 days on which anything was processed, in UTC. */
export async function dailyCounts(projectId: string) {
  const days = await db().$queryRaw<({ day: string; documents: number } & Record<Sign, number>)[]>`
    SELECT to_char("createdAt", 'YYYY-MM-DD') AS day, count(*)::int AS documents,
      count(*) FILTER (WHERE NOT "knownLayout")::int AS "unknownLayout",
      count(*) FILTER (WHERE doubts <> '[]')::int AS doubt
    FROM "Job" WHERE "projectId" = ${projectId} AND status = 'done' AND "createdAt" > now() - interval '90 days'
    GROUP BY 1 ORDER BY 1 DESC LIMIT 30`;
  return days.reverse();
}
