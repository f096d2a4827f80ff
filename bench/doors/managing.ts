// What those who look after a project or an installation wait for.
import { doctune } from "@/bench/benchmark";
import { growProject } from "@/bench/grow-project";
import { formatCount } from "@/lib/format";
import { db } from "@/lib/server/db";
import type { Part } from "./site";

/** Leaves the project with `size.documents` documents. */
export const deciding: Part = async ({ site: { call, get, projectId }, size, time }) => {
  const runId = await growProject(projectId, size);
  await db().$executeRaw`ANALYZE`;
  const { configId } = await db().iteration.findFirstOrThrow({
    where: { runId, kept: true },
    orderBy: { number: "desc" },
  });
  const input = `${formatCount(size.documents, "document")}, ${formatCount(size.runs, "run")}`;
  const ids = { projectId, configId };
  const { seen } = await time("The checks before approval", "web", input, () => call("getApprovalChecks", ids));
  await time("Approving", "web", input, () => call("approveConfig", { ...ids, seen, note: "For a benchmark" }));
  await time("The overview", "web", input, () => get(`/projects/${projectId}`));
  await time("All projects", "web", input, () => get("/"));
  await time("Rolling back", "web", input, () => call("rollBack", { projectId, seen: seen + 1 }));
};

export const auditLog: Part = async ({ site: { get, projectId }, size, time }) => {
  await db().$executeRaw`
    INSERT INTO "AuditEvent" (id, at, kind, action, actor, "projectId", project, details)
    SELECT 'entry' || n, now() - n * interval '1 minute', 'view', 'Viewed a document', 'Person ' || n % 50, ${projectId},
      'Benchmark', jsonb_build_object('documentId', 'document' || n % 5000)
    FROM generate_series(1, ${size.auditEntries}::int) n`;
  await db().$executeRaw`VACUUM ANALYZE "AuditEvent"`;
  const input = formatCount(size.auditEntries, "entry", "entries");
  await time("The audit log", "web", input, () => get("/audit"));
  await time("The audit log of one person", "web", input, () => get("/audit?who=Person+17"));
  await time("The audit log of one document", "web", input, () => get("/audit?about=document17"));
  await time("Downloading the audit log", "web", input, () => get("/api/audit"));
};

export const backups: Part = async ({ site: { at, home }, time }) => {
  const files = (await db().job.groupBy({ by: "hash" })).length + (await db().document.groupBy({ by: "hash" })).length;
  const input = `${formatCount(files, "file")}, ${formatCount(await db().job.count(), "result")}`;
  await time("doctune backup", "command line", input, () => doctune(["backup", at("all.zip")], home));
  await time("doctune restore", "command line", input, () => doctune(["restore", at("all.zip")], at("restored")));
};
