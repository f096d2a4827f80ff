import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { chunk, difference, differenceBy, partition, sortBy, sumBy } from "es-toolkit";
import { documentOfResult } from "@/lib/exchange/accelerator-set";
import { isClutter, isJson, isSchema, splitOfFolder } from "@/lib/exchange/file-names";
import { effectOfImport } from "@/lib/exchange/import-effect";
import { checkLabelsSize } from "@/lib/exchange/import-limits";
import { formatCount } from "@/lib/format";
import { changesBetween } from "@/lib/labels/changes";
import { labelFromValues } from "@/lib/labels/from-values";
import type { Label } from "@/lib/labels/label";
import { assignSplits, FEWEST_TO_HOLD_OUT, type Split } from "@/lib/labels/split";
import { db } from "@/lib/server/db";
import { drawSplit } from "@/lib/server/documents/split-again";
import { splitCandidates } from "@/lib/server/documents/split-candidates";
import { localFile, putFile } from "@/lib/server/storage";
import { inSets } from "@/lib/server/store/documents";
import {
  derivedColumns,
  hasFields,
  type StoredProject,
  type Transaction,
  withProjectLocked,
} from "@/lib/server/store/projects";
import { requestDrafts } from "@/lib/server/store/request-drafts";
import { removeUnusedFiles } from "@/lib/server/store/unused-files";
import { writeLabel } from "@/lib/server/store/write-label";
import { describeGaps, describeSplit } from "./import-notes";
import { type FileResult, ImportReport, type IncomingFile } from "./import-report";
import { importTable, labelTablesAmong } from "./import-table";
import { type ReadDocument, readDocuments } from "./read-documents";
import { type LabelFile, readLabels, readSchema, settleSchema } from "./read-labels";
import { readResults } from "./read-results";

export type ImportOptions = {
  projectId: string;
  authorId?: string | null;
  /** Whether the files lie in a folder of ours, which a later attempt will find again. */
  areStaged?: boolean;
  /** Of the split. */
  seed?: number;
  /** Called as each file is done with, perhaps more than once for a file. */
  onFile?: (result: FileResult) => unknown;
};

type Context = { project: StoredProject; transaction: Transaction; report: ImportReport; authorId: string | null };

/** A document that the project has (`id`), or that it is about to get. */
type Subject = Pick<ReadDocument, "name" | "hash" | "pages"> & {
  id?: string;
  fingerprint: unknown;
  split: Split | null;
};

async function labelFrom({ project, report }: Context, file: LabelFile | undefined, pages: number): Promise<Label> {
  if (!file) return {};
  if (!hasFields(project.schema)) {
    await report.tell(file.name, "refused", "The project has no fields yet. Add them, then drop the labels again.");
    return {};
  }
  const { label, problems } = labelFromValues(project.schema, file.values, {
    state: "confirmed",
    origin: "import",
    pages,
  });
  const outcome = problems.length > 0 && Object.keys(label).length === 0 ? "refused" : "imported";
  await report.tell(
    file.name,
    outcome,
    problems.length > 0 ? `Not all of it counts. ${problems.slice(0, 5).join(" ")}` : null,
  );
  return label;
}

async function relabel(context: Context, documentId: string, pages: number, file: LabelFile): Promise<void> {
  const imported = await labelFrom(context, file, pages);
  const { project, transaction, report, authorId } = context;
  let kept = 0;
  const changes = (label: Label) => {
    const effect = effectOfImport(project.schema, label, imported);
    kept = effect.kept;
    return effect.changes;
  };
  const { applied } = await writeLabel(transaction, { project, documentId, authorId, changes });
  if (kept === 0) return;
  await report.tell(
    file.name,
    applied.length > 0 ? "imported" : "skipped",
    `Kept ${formatCount(kept, "value")} that someone had set in the reviewer.`,
  );
}

/** Those that the project lacks. A file that it has already stands for that document, so its labels still go in. */
async function withoutRepeats(
  incoming: Subject[],
  existing: Subject[],
  labels: Map<Subject, LabelFile>,
  report: ImportReport,
): Promise<Subject[]> {
  const known = new Map(existing.map((document) => [document.hash, document]));
  const fresh: Subject[] = [];
  for (const document of incoming) {
    const first = known.get(document.hash);
    const isGivenTwice = first && !first.id && first.split && document.split && first.split !== document.split;
    if (!first || isGivenTwice) {
      known.set(document.hash, document);
      fresh.push(document);
      continue;
    }
    await report.tell(document.name, "skipped", `The same file is in the project as ${first.name}.`);
    const file = labels.get(document);
    if (file && labels.has(first)) await report.tell(file.name, "skipped", `${first.name} has its own labels.`);
    else if (file) labels.set(first, file);
  }
  return fresh;
}

async function createDocuments(context: Context, documents: (Subject & { label: Label; split: Split })[]) {
  const { project, transaction, authorId } = context;
  for (const some of chunk(documents, 500)) {
    const rows = some.map(({ fingerprint, ...document }) => ({
      ...document,
      ...derivedColumns(project, { label: document.label, givenSegment: null, layout: null }),
      id: randomUUID(),
      projectId: project.id,
      fingerprint: fingerprint ?? undefined,
      revision: Number(Object.keys(document.label).length > 0),
    }));
    await transaction.document.createMany({ data: rows });
    await transaction.labelRevision.createMany({
      data: rows
        .filter(({ revision }) => revision > 0)
        .map(({ id, label }) => ({ documentId: id, number: 1, authorId, changes: changesBetween({}, label) })),
    });
  }
}

/** Labels the new documents, gives each a side of the split, and stores them. */
async function addDocuments(
  context: Context,
  options: {
    fresh: Subject[];
    existing: (Subject & { label: unknown })[];
    labels: Map<Subject, LabelFile>;
    seed: number;
  },
): Promise<void> {
  const { fresh, existing, labels, seed } = options;
  const { project, report } = context;
  const labelled = [];
  for (const document of fresh) {
    labelled.push({ ...document, label: await labelFrom(context, labels.get(document), document.pages) });
  }
  const candidates = await splitCandidates(project.schema, [...existing, ...labelled]);
  const splits = assignSplits(candidates, seed);
  const given = labelled.map(({ label }) => label);
  const isSplitByFolders = fresh.some(({ split }) => split);
  report.notes.push(...describeGaps(project.schema, given), ...describeSplit(candidates, splits, isSplitByFolders));
  const placed = labelled.map((each, index) => ({ ...each, split: splits[existing.length + index] }));
  await createDocuments(context, placed);
}

async function byKind(files: IncomingFile[], projectId: string) {
  const wanted = sortBy(files, ["name"]).filter(({ name }) => !isClutter(name));
  const tables = await labelTablesAmong(wanted, projectId);
  const others = difference(wanted, tables);
  const [results, plain] = partition(others, ({ name }) => documentOfResult(name) !== undefined);
  const [jsonFiles, documentFiles] = partition(plain, ({ name }) => isJson(name));
  const [schemaFiles, labelFiles] = partition(jsonFiles, ({ name }) => isSchema(name));
  return { tables, results, documentFiles, schemaFiles, labelFiles };
}

/** The split that each file's folder gives it, and whether the layouts are needed to place the rest. */
async function planSplit(projectId: string, files: IncomingFile[]) {
  const sizes = await db().document.groupBy({ by: ["split"], where: inSets(projectId), _count: true });
  // A lone folder that happens to be called "test" must not leave nothing to tune on.
  const hasEval =
    sizes.some(({ split }) => split === "eval") || files.some(({ name }) => splitOfFolder(name) === "eval");
  const givenSplit = (name: string) => (hasEval ? splitOfFolder(name) : null);
  const total = files.length + sumBy(sizes, ({ _count }) => _count);
  return { givenSplit, needsLayouts: total >= FEWEST_TO_HOLD_OUT && files.some(({ name }) => !givenSplit(name)) };
}

/** Adds documents, their labels and a schema to a project. A bad file is refused with a reason; the rest go in. */
export async function importFiles(
  files: IncomingFile[],
  { projectId, authorId = null, areStaged = false, seed = 1, onFile }: ImportOptions,
) {
  const report = new ImportReport(onFile);
  const { tables, results, documentFiles, schemaFiles, labelFiles } = await byKind(files, projectId);
  const labelSizes = await Promise.all([...labelFiles, ...results].map(async ({ path }) => (await stat(path)).size));
  checkLabelsSize(labelSizes);

  const { givenSplit, needsLayouts } = await planSplit(projectId, documentFiles);

  const stored: string[] = [];
  try {
    const read = await readDocuments(documentFiles, { needsLayouts, areStaged, stored, report });
    const incoming = read.map(
      ({ path: _, ...document }): Subject => ({ ...document, split: givenSplit(document.name) }),
    );
    const refused = differenceBy(documentFiles, read, ({ name }) => name);
    const givenSchema = await readSchema(schemaFiles, report);

    const added = await withProjectLocked(projectId, async (own, transaction) => {
      const existing = await transaction.document.findMany({
        where: inSets(projectId),
        select: { id: true, name: true, hash: true, pages: true, split: true, label: true, fingerprint: true },
        orderBy: [{ createdAt: "asc" }, { name: "asc" }],
      });
      const labels = await readLabels<Subject>(labelFiles, { incoming, existing, refused }, report);
      for (const [document, file] of await readResults(results, incoming, own.schema, report))
        labels.set(document, file);
      const fresh = await withoutRepeats(incoming, existing, labels, report);
      const schema = await settleSchema(own.schema, givenSchema, [...labels.values()], report);
      if (schema !== own.schema) await transaction.project.update({ where: { id: projectId }, data: { schema } });
      const context = { project: { ...own, schema }, transaction, report, authorId };

      for (const [{ id, pages }, file] of labels) if (id) await relabel(context, id, pages, file);
      await addDocuments(context, { fresh, existing, labels, seed });
      return fresh;
    });
    for (const table of tables) await importTable(table, { projectId, authorId, report });
    // Which documents are labelled decides the split, and a table's labels have only now gone in.
    const placed = added.filter(({ split }) => !split).map(({ hash }) => hash);
    if (tables.length > 0 && placed.length > 0) await drawSplit(projectId, seed, new Set(placed));
    // Deleting an equal document while these were being read takes the stored file with it.
    for (const { hash, path } of read) await localFile(hash).catch(() => putFile(createReadStream(path)));
    await requestDrafts(projectId);
    return { added: added.length, files: [...report.files.values()], notes: report.notes };
  } finally {
    await removeUnusedFiles(stored);
  }
}
