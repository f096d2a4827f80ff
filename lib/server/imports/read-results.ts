import { groupBy } from "es-toolkit";
import {
  documentOfResult,
  type ResultSection,
  readResult,
  taskOfResults,
  valuesOfResults,
} from "@/lib/exchange/accelerator-set";
import type { Schema } from "@/lib/schema/schema";
import { hasFields } from "@/lib/server/store/projects";
import type { ImportReport, IncomingFile } from "./import-report";
import { type LabelFile, readJsonObject } from "./read-labels";

/** The labels in a test set of the AWS accelerator, by document. A document's sections go in together or not at all. */
export async function readResults<Document extends { name: string }>(
  files: IncomingFile[],
  documents: Document[],
  schema: Schema,
  report: ImportReport,
): Promise<[Document, LabelFile][]> {
  const byName = new Map(documents.map((document) => [document.name, document]));
  const read: { document: Document; files: IncomingFile[]; sections: ResultSection[] }[] = [];
  for (const own of Object.values(groupBy(files, ({ name }) => `/${documentOfResult(name)}`))) {
    const document = byName.get(documentOfResult(own[0].name) ?? "");
    const sections: ResultSection[] = [];
    for (const file of own) {
      if (!document) await report.tell(file.name, "refused", `There is no ${documentOfResult(file.name)}.`);
      else await report.attempt(file.name, async () => sections.push(readResult(await readJsonObject(file))));
    }
    if (document && sections.length === own.length) read.push({ document, files: own, sections });
  }

  const task = hasFields(schema) ? schema.task : taskOfResults(read.map(({ sections }) => sections));
  const labels: [Document, LabelFile][] = [];
  for (const {
    document,
    files: [first, ...rest],
    sections,
  } of read) {
    const values = await report.attempt(first.name, async () => valuesOfResults(task, sections));
    for (const { name } of rest) await report.tell(name, values ? "imported" : "skipped");
    if (values) labels.push([document, { name: first.name, values }]);
  }
  return labels;
}
