import { readFile, stat } from "node:fs/promises";
import { filterAsync, sumBy } from "es-toolkit";
import { fallBackTo } from "@/lib/errors";
import { isJson, isLabelTable, isWorkbook } from "@/lib/exchange/file-names";
import { checkSize } from "@/lib/exchange/import-limits";
import { formatCount } from "@/lib/format";
import { THREADS } from "@/lib/machine";
import { compute } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { importLabelFile } from "@/lib/server/exchange/import-label-file";
import { inSets } from "@/lib/server/store/documents";
import type { ImportReport, IncomingFile } from "./import-report";

const MOST_TOLD = 5;

/** Those of the files that hold the labels of many documents. A workbook may instead be a document itself. */
export async function labelTablesAmong(files: IncomingFile[], projectId: string): Promise<IncomingFile[]> {
  const tables = files.filter(({ name }) => isLabelTable(name));
  if (!tables.some(({ name }) => isWorkbook(name))) return tables;
  const existing = await db().document.findMany({ where: inSets(projectId), select: { name: true } });
  const documents = [...existing, ...files].map(({ name }) => name).filter((name) => !isJson(name));
  async function isDocument({ name, path }: IncomingFile): Promise<boolean> {
    checkSize(name, (await stat(path)).size);
    return compute().isDocumentWorkbook({ bytes: await readFile(path), documents });
  }
  // One that cannot be read stays among the tables, whose import says why.
  const holdsLabels = async (file: IncomingFile) =>
    !isWorkbook(file.name) || !(await isDocument(file).catch(fallBackTo(false)));
  return filterAsync(tables, holdsLabels, { concurrency: THREADS });
}

/** A table of labels that came with its documents goes in without a preview, so the report says what was left out. */
export async function importTable(
  { name, path }: IncomingFile,
  { projectId, authorId, report }: { projectId: string; authorId: string | null; report: ImportReport },
): Promise<void> {
  await report.attempt(name, async () => {
    checkSize(name, (await stat(path)).size);
    const file = { projectId, name, base64: await readFile(path, "base64"), apply: true };
    // The import's own permission was checked when it began.
    const { table, rows } = await importLabelFile({ userId: authorId, isAdmin: true }, file);
    const ignored =
      table?.columns.filter(({ role, heading }) => role === "ignore" && heading).map(({ heading }) => heading) ?? [];
    const problems = rows.flatMap(({ named, line, problems }) =>
      problems.map((problem) => `${named || `Row ${line}`}: ${problem}`),
    );
    const replaced = sumBy(rows, ({ replaced }) => replaced.length);
    const notes = [
      ...(replaced > 0 ? [`Replaced ${formatCount(replaced, "label")} from an earlier import.`] : []),
      ...(ignored.length > 0 ? [`No field matches these columns: ${ignored.join(", ")}.`] : []),
      ...problems.slice(0, MOST_TOLD),
      ...(problems.length > MOST_TOLD ? [`And ${formatCount(problems.length - MOST_TOLD, "more problem")}.`] : []),
    ];
    if (!rows.some(({ document }) => document))
      return report.tell(name, "refused", notes.join(" ") || "It holds no labels.");
    const isIdle = rows.every(({ changed }) => changed === 0);
    await report.tell(
      name,
      isIdle ? "skipped" : "imported",
      [...(isIdle ? ["No label changed."] : []), ...notes].join(" ") || null,
    );
  });
}
