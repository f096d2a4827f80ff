import Papa from "papaparse";
import { z } from "zod";
import { FORMULA_START } from "@/lib/exchange/write-sheet";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";

const HEADINGS = [
  "run",
  "snapshot",
  "iteration",
  "config",
  "status",
  "eval_accuracy",
  "test_accuracy",
  "cost_per_page",
  "seconds",
  "change",
  "hypothesis",
  "verdict",
];

/** Every iteration of every run as tab-separated values, one to a line. */
export const exportLedger = operation({
  input: z.object({ projectId: z.string() }),
  needs: "view",
  audit: { kind: "export", action: "Downloaded the runs' iterations" },
  async run({ projectId }) {
    const rows = await db().$queryRaw<Record<string, string | number | null>[]>`
      SELECT r.number AS run, s.number AS snapshot, i.number AS iteration, c.number AS config,
        CASE WHEN i.kept THEN 'kept' ELSE 'discarded' END AS status,
        e.accuracy AS eval_accuracy, t.accuracy AS test_accuracy, e."costPerPage" AS cost_per_page,
        round(i.milliseconds) / 1000 AS seconds, i.title AS change, i.hypothesis, i.verdict
      FROM "Run" r
      JOIN "Snapshot" s ON s.id = r."snapshotId"
      JOIN "Iteration" i ON i."runId" = r.id
      JOIN "Config" c ON c.id = i."configId"
      LEFT JOIN "Evaluation" e ON (e."configId", e."snapshotId", e.measure) = (c.id, s.id, 'eval')
      LEFT JOIN "Evaluation" t ON (t."configId", t."snapshotId", t.measure) = (c.id, s.id, 'test')
      WHERE r."projectId" = ${projectId}
      ORDER BY r.number, i.number`;
    const onOneLine = (value: string | number | null) =>
      typeof value === "string" ? value.replace(/\s+/g, " ") : value;
    const lines = [HEADINGS, ...rows.map((row) => HEADINGS.map((name) => onOneLine(row[name])))];
    return `${Papa.unparse(lines, { delimiter: "\t", newline: "\n", escapeFormulae: FORMULA_START })}\n`;
  },
});
