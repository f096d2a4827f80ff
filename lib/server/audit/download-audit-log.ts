import { Readable } from "node:stream";
import Papa from "papaparse";
import { FORMULA_START } from "@/lib/exchange/write-sheet";
import { db } from "@/lib/server/db";
import type { AuditEvent, Prisma } from "@/lib/server/generated/client";
import { operation } from "@/lib/server/operation";
import { auditFilter, eventsMatching, NEWEST_FIRST } from "./audit-filter";

const HEADINGS = ["time", "kind", "action", "outcome", "actor", "address", "project", "project_id", "details"];

const cellsOf = ({ at, kind, action, refused, actor, address, project, projectId, details }: AuditEvent) => [
  ...[at.toISOString(), kind, action, refused ? "refused" : "done"],
  ...[actor, address, project, projectId, JSON.stringify(details)],
];

const linesOf = (rows: unknown[][]) => Buffer.from(`${Papa.unparse(rows, { escapeFormulae: FORMULA_START })}\r\n`);

/** A thousand at a time, so that a log of any length is never in memory. */
async function* csvOf(matching: Prisma.AuditEventWhereInput): AsyncGenerator<Uint8Array> {
  yield Buffer.concat([Buffer.from(Papa.BYTE_ORDER_MARK), linesOf([HEADINGS])]);
  for (let older: Prisma.AuditEventWhereInput = {}; ; ) {
    const where = { AND: [matching, older] };
    const events: AuditEvent[] = await db().auditEvent.findMany({ where, orderBy: NEWEST_FIRST, take: 1000 });
    if (events.length === 0) return;
    yield linesOf(events.map(cellsOf));
    const { at, id } = events[events.length - 1];
    older = { at: { lte: at }, OR: [{ at: { lt: at } }, { id: { lt: id } }] };
  }
}

export const downloadAuditLog = operation({
  input: auditFilter,
  needs: "site-admin",
  audit: { kind: "export", action: "Downloaded the audit log" },
  run: async (filter) => ({
    name: `audit-log-${new Date().toISOString().slice(0, 10)}.csv`,
    type: "text/csv; charset=utf-8",
    body: Readable.toWeb(Readable.from(csvOf(eventsMatching(filter)))) as ReadableStream,
  }),
});
