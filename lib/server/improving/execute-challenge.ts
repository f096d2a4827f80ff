import { DocTuneError } from "@/lib/errors";
import { unlessTaken } from "@/lib/server/database/unless-taken";
import { db } from "@/lib/server/db";
import type { Processor } from "@/lib/server/queues";
import { storedProject } from "@/lib/server/store/projects";
import { challengeDue } from "./challenge-due";
import { compareOnReviewed } from "./compare-on-reviewed";
import { recordChallenge, startChallengeRun } from "./start-challenge";

export const runOfChallenge = ({ snapshotId }: { snapshotId: string | null }) =>
  db().run.findFirst({ where: { snapshotId: snapshotId ?? "" }, orderBy: { number: "asc" } });

/** Takes the project's challenge as far as it can go now: it is recorded, its run starts, and its winner is compared. */
async function advance(projectId: string): Promise<void> {
  const unended = () => db().challenge.findFirst({ where: { projectId, endedAt: null } });
  if (!(await unended())) {
    const project = await storedProject(projectId);
    const due = await challengeDue(project);
    if (due) await recordChallenge(project, due);
  }
  const challenge = await unended();
  if (!challenge?.snapshotId) return;
  const run = await runOfChallenge(challenge);
  if (!run) return startChallengeRun(challenge, challenge.snapshotId);
  if (!run.endedAt) return;
  const best = await db().iteration.findFirst({ where: { runId: run.id, kept: true }, orderBy: { number: "desc" } });
  if (run.status !== "finished" || !best) throw new DocTuneError("conflict", run.message);
  const comparison = await compareOnReviewed(challenge, run.id, best.configId);
  await db().challenge.updateMany({
    where: { id: challenge.id },
    data: { challengerId: best.configId, comparison, endedAt: new Date() },
  });
}

export const challengeProcessor: Processor<"challenge"> = {
  concurrency: 2,
  sweepMilliseconds: 5000,
  process: ({ projectId }) => unlessTaken(`challenge in ${projectId}`, () => advance(projectId)),
  giveUp: ({ projectId }, { message: failure }) =>
    db().challenge.updateMany({ where: { projectId, endedAt: null }, data: { failure, endedAt: new Date() } }),
  async unfinished() {
    const where = { OR: [{ runsAfter: { not: null } }, { challenges: { some: { endedAt: null } } }] };
    return (await db().project.findMany({ where, select: { id: true } })).map(({ id }) => ({ projectId: id }));
  },
};
