import { isEqual, omitBy, range, uniqBy } from "es-toolkit";
import { LIMITS } from "@/lib/documents/limits";
import { findNamed } from "@/lib/labels/typed-values";
import type { Schema } from "@/lib/schema/schema";
import type { Target } from "@/lib/schema/targets";
import { hasSections } from "@/lib/schema/tasks";
import { type Json, type JsonObject, nest } from "@/lib/values/json";
import { allColumns, CLASS_COLUMN, type Column, PAGES_COLUMN } from "./columns";
import type { LabelRecord } from "./label-record";
import { EMPTY_ROW, ILLEGIBLE, ILLEGIBLE_TABLE, UNLABELLED, unmarked } from "./markers";
import type { Role, Table } from "./match-columns";
import { type Conventions, provenConventions, readCell } from "./read-cell";
import { cellAt, lookOf, type SheetRow } from "./sheet";

type Mapped = { at: number; column: Column; conventions: Conventions };
type Placed = [names: string[], value: Json | undefined];

const nested = (values: Placed[]): JsonObject =>
  nest(values.flatMap(([names, value]) => (value === undefined ? [] : [{ names, value }])));

function readPages(text: string): Json {
  const runs = text.split(/[,;]/).map((run) => /^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?$/.exec(run));
  const pagesOf = ([, first, last = first]: RegExpExecArray) =>
    range(Number(first), Math.min(Number(last), LIMITS.pages) + 1);
  return runs.every((run) => run !== null) ? runs.flatMap(pagesOf) : text;
}

type DocumentRows = { name: string; hash: string | undefined; rows: SheetRow[] };

/** Each document's rows. Where a name is written only on the first of them, the rows under it are its too. */
export function rowsByDocument({ rows }: Table, roles: Role[], takesSeveral: boolean): DocumentRows[] {
  const textsOf = (role: Role) => rows.map((row) => cellAt(row, roles.indexOf(role)).text);
  const [names, hashes] = [textsOf("document"), textsOf("hash")];
  const keys = names.map((name, index) => name && `${hashes[index]}/${name}`);
  const namesEveryRow = keys.some((key, index) => key !== "" && key === keys[index - 1]);
  const groups = new Map<string, DocumentRows>();
  let current = "";
  for (const [index, row] of rows.entries()) {
    if (keys[index] !== "" || namesEveryRow || !takesSeveral) current = keys[index];
    const group = groups.get(current) ?? { name: names[index], hash: hashes[index] || undefined, rows: [] };
    group.rows.push(row);
    groups.set(current, group);
  }
  return [...groups.values()];
}

/** Reads the rows of one document, and collects what stood in the way. */
class DocumentReader {
  readonly problems: string[] = [];

  constructor(
    private readonly table: Table,
    private readonly mapped: Mapped[],
    private readonly unsettled: Map<keyof Conventions, string>,
  ) {}

  document(rows: SheetRow[]): JsonObject {
    const tables = new Set(this.mapped.flatMap(({ column }) => column.table ?? []));
    return nested([
      ...this.mapped
        .filter(({ column }) => !column.table)
        .map((each): Placed => [each.column.names, this.repeated(each, rows)]),
      ...[...tables].map((table): Placed => [table.names, this.lineItems(table, rows)]),
    ]);
  }

  sections(schema: Schema, rows: SheetRow[]): JsonObject {
    const textOf = (column: Column, row: SheetRow) =>
      cellAt(row, this.mapped.find((each) => each.column === column)?.at ?? -1).text;
    const sections = rows.map((row) => {
      const name = textOf(CLASS_COLUMN, row);
      const className = findNamed(schema.classes, name)?.name;
      const own = this.mapped.filter(({ column }) => className !== undefined && column.className === className);
      const fields = nested(own.map((each) => [each.column.names, this.cell(each, row)]));
      return { class: name || null, pages: readPages(textOf(PAGES_COLUMN, row)), fields };
    });
    return { sections };
  }

  /** A value of the whole document, written on any or all of its rows. */
  private repeated(mapped: Mapped, rows: SheetRow[]): Json | undefined {
    const filled = rows.filter((row) => cellAt(row, mapped.at).text !== "");
    const values = uniqBy(
      (filled.length > 0 ? filled : [rows[0]]).map((row) => this.cell(mapped, row)),
      (value) => lookOf(JSON.stringify(value) ?? ""),
    );
    if (values.length === 1) return values[0];
    this.problems.push(`Its rows disagree on ${this.table.headings[mapped.at]}.`);
  }

  /** A table counts only whole, so one cell that cannot be read leaves it unlabelled. */
  private lineItems(table: Target, rows: SheetRow[]): Json | undefined {
    const own = this.mapped.filter(({ column }) => column.table === table);
    const texts = (row: SheetRow) => own.map(({ at }) => cellAt(row, at).text);
    if (rows.some((row) => texts(row).includes(ILLEGIBLE_TABLE))) return ILLEGIBLE;
    if (rows.every((row) => texts(row).every((text) => text === UNLABELLED))) return undefined;
    const problemsBefore = this.problems.length;
    const items = rows.flatMap((row) => {
      const cells = own.map((each): Placed => [each.column.names, this.cell(each, row)]);
      const isItem = texts(row).includes(EMPTY_ROW) || cells.some(([, value]) => value !== null && !isEqual(value, []));
      return isItem ? [nested(cells)] : [];
    });
    return this.problems.length > problemsBefore ? undefined : items;
  }

  private cell({ at, column, conventions }: Mapped, row: SheetRow): Json | undefined {
    const reading = readCell(column, cellAt(row, at), conventions);
    if ("value" in reading) return reading.value;
    const problem = `Row ${row.line}, ${this.table.headings[at]}: ${reading.problem}.`;
    this.problems.push(problem);
    if (reading.settledBy && !this.unsettled.has(reading.settledBy)) this.unsettled.set(reading.settledBy, problem);
  }
}

/** What a person says wins; then what the column's own cells prove; then what the whole table does. */
function mapColumns(schema: Schema, table: Table, roles: Role[], given: Conventions): Mapped[] {
  const columns = allColumns(schema);
  const found = roles.flatMap((role, at) =>
    columns
      .filter(({ heading }) => role === `field:${heading}`)
      .map((column) => ({ at, column, cells: table.rows.map((row) => cellAt(row, at)) })),
  );
  // A file separated by commas is from a place that writes decimal points.
  const usual: Conventions = table.delimiter === "," ? { decimalMark: "." } : {};
  const said = (conventions: Conventions) => omitBy(conventions, (value) => value === undefined);
  const overall = { ...usual, ...said(provenConventions(found)) };
  return found.map((each) => ({
    ...each,
    conventions: { ...overall, ...said(provenConventions([each])), ...said(given) },
  }));
}

/** `unsettled` names the conventions that a person has to give before every value can be read, and `ambiguity` shows why. */
export function fromRows(options: { schema: Schema; table: Table; roles: Role[]; conventions: Conventions }) {
  const { schema, table, roles } = options;
  const mapped = mapColumns(schema, table, roles, options.conventions);
  const unsettled = new Map<keyof Conventions, string>();
  const takesSeveral = hasSections(schema) || mapped.some(({ column }) => column.table);

  const records = rowsByDocument(table, roles, takesSeveral).map(({ name: document, hash, rows }): LabelRecord => {
    const segment = cellAt(rows[0], roles.indexOf("segment")).text || undefined;
    const record = { document, hash, line: rows[0].line, segment, values: {}, problems: [] };
    const shifted = rows.find(({ cells }) => cells.slice(table.headings.length).some(({ text }) => text !== ""));
    if (shifted) return { ...record, problems: [`Row ${shifted.line} has more cells than there are headings.`] };
    if (rows.every((row) => mapped.every(({ at }) => cellAt(row, at).text === ""))) return record;

    const reader = new DocumentReader(table, mapped, unsettled);
    const values = hasSections(schema) ? reader.sections(schema, rows) : reader.document(rows);
    return { ...record, ...unmarked(values), problems: reader.problems };
  });
  return { records, unsettled: [...unsettled.keys()], ambiguity: [...unsettled.values()].at(0) };
}
