import { maxBy, orderBy } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { foldText } from "@/lib/values/text";
import { type Column, DOCUMENT_HEADING, HASH_HEADING, SEGMENT_HEADING } from "./columns";
import { DOCUMENT_EXTENSION } from "./file-names";
import { cellAt, type Sheet, type SheetCell, type SheetRow } from "./sheet";
import { checkSheet } from "./sheet-limits";

/** What a column is taken for: `field:` is followed by the heading that an export gives that field. */
export type Role = "document" | "hash" | "segment" | "ignore" | `field:${string}`;

export type Table = Omit<Sheet, "fault"> & { headings: string[] };

/** How far down a title and notes may push the headings. */
const HEADING_ROWS = 30;
const SAMPLE_ROWS = 200;
/** With more names of documents than this, a column lists them, however many others it holds. */
const ENOUGH_NAMES = 9;

const DOCUMENT_WORDS = [DOCUMENT_HEADING, "file", "document", "document name"].map(foldText);
const isDocumentHeading = (text: string) => DOCUMENT_WORDS.includes(foldText(text));

/** From the strictest likeness of a heading to a column to the loosest. */
const LIKENESSES: ((heading: string, column: Column) => boolean)[] = [
  (heading, column) => heading === column.heading,
  (heading, column) => foldText(heading) === foldText(column.heading),
  (heading, column) => foldText(heading) === foldText(column.names.at(-1) ?? ""),
];

/** Finds the table among the ways to read a file, under whatever stands above its headings. */
export function findTable(sheets: Sheet[], columns: Column[], isDocument: (name: string) => boolean): Table {
  const known = new Set([
    ...DOCUMENT_WORDS,
    ...columns.flatMap(({ heading, names }) => [heading, names.at(-1) ?? ""].map(foldText)),
  ]);
  // The heading "invoice" does not name invoice.pdf.
  const namesDocument = ({ text }: SheetCell) => isDocument(text) && !known.has(foldText(text));
  const candidates = sheets.flatMap((sheet) => {
    const top = sheet.rows.slice(0, HEADING_ROWS);
    const named = sheet.rows
      .slice(0, SAMPLE_ROWS)
      .map(({ cells }) => !isDocumentHeading(cells[0].text) && cells.some(namesDocument));
    const namesDocuments = named.includes(true);
    const last = namesDocuments ? named.indexOf(true) : top.length;
    return top.slice(0, last).map((row, index) => {
      const filled = row.cells.map(({ text }) => text).filter(Boolean);
      // A title in merged cells repeats across them.
      const texts = [...new Set(filled)];
      const knownHeadings = texts.filter((text) => known.has(foldText(text))).length;
      const isTable = (knownHeadings > 0 ? filled : texts).length > 1;
      return { sheet, index, namesDocuments, knownHeadings, width: texts.length, isTable };
    });
  });
  const [best] = orderBy(candidates, ["namesDocuments", "knownHeadings", "width"], ["desc", "desc", "desc"]);
  if (!best?.isTable) {
    throw new DocTuneError(
      "invalid",
      "No row of headings was found. Put one above the labels, with a column of file names.",
    );
  }
  const { sheet, index } = best;
  if (sheet.fault) throw new DocTuneError("invalid", sheet.fault);
  const headings = sheet.rows[index].cells.map(({ text }) => text);
  checkSheet("column", headings.findLastIndex(Boolean) + 1);
  const isHeadingsAgain = ({ cells }: SheetRow) => headings.every((heading, at) => heading === (cells[at]?.text ?? ""));
  return { ...sheet, headings, rows: sheet.rows.slice(index + 1).filter((row) => !isHeadingsAgain(row)) };
}

/** The column that is headed as such and names a document; or else the one that names the most; or else by its heading alone. */
function documentColumn({ headings, rows }: Table, isDocument: (name: string) => boolean): number {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const merits = headings.map((heading, at) => {
    const named = sample.filter(({ cells }) => isDocument(cells[at]?.text ?? "")).length;
    // A column of quantities can seem to name more documents, where those are called 1.pdf and 2.pdf.
    const forHeading = isDocumentHeading(heading) ? (named > 0 ? SAMPLE_ROWS : 0.5) : 0;
    return { at, merit: named + forHeading };
  });
  return maxBy(merits, ({ merit }) => merit)?.at ?? 0;
}

/** An invoice in Excel is a table too, and may well hold its own file's name, but it has no column of such names. */
export function listsDocuments(table: Table, roles: Role[], isDocument: (name: string) => boolean): boolean {
  const at = roles.indexOf("document");
  const names = table.rows.slice(0, SAMPLE_ROWS).flatMap((row) => cellAt(row, at).text || []);
  const files = names.filter((name) => isDocument(name) || DOCUMENT_EXTENSION.test(name));
  return isDocumentHeading(table.headings[at]) || files.length > Math.min(names.length / 2, ENOUGH_NAMES);
}

/** A role for each column. No field gets two columns, and a heading that could be either of two fields gets neither. */
export function matchColumns(table: Table, columns: Column[], isDocument: (name: string) => boolean): Role[] {
  const roles: Role[] = table.headings.map(() => "ignore");
  roles[documentColumn(table, isDocument)] = "document";
  for (const isLike of LIKENESSES) {
    for (const [at, heading] of table.headings.entries()) {
      const open = columns.filter((column) => isLike(heading, column) && !roles.includes(`field:${column.heading}`));
      if (roles[at] === "ignore" && heading && open.length === 1) roles[at] = `field:${open[0].heading}`;
    }
  }
  for (const [role, name] of [
    ["segment", SEGMENT_HEADING],
    ["hash", HASH_HEADING],
  ] as const) {
    const found = table.headings.findIndex(
      (heading, at) => roles[at] === "ignore" && foldText(heading) === foldText(name),
    );
    if (found >= 0) roles[found] = role;
  }
  return roles;
}
