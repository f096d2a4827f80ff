import { partition, uniqBy } from "es-toolkit";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { inferSchema } from "@/lib/schema/infer-schema";
import type { Field, Schema } from "@/lib/schema/schema";
import { childPath, itemPath } from "@/lib/schema/targets";
import { readDate } from "@/lib/values/dates";
import { inferKind } from "@/lib/values/infer-kind";
import type { Json } from "@/lib/values/json";
import { SCIENTIFIC } from "@/lib/values/kinds/number";
import { readNumber } from "@/lib/values/numbers";
import { parseJson } from "@/lib/values/parse-json";
import { foldText } from "@/lib/values/text";
import { SCHEMA_HEADING } from "./columns";
import { rowsByDocument } from "./from-rows";
import { FORMULA_ERROR, MARKERS } from "./markers";
import type { Role, Table } from "./match-columns";
import { NOTHING } from "./read-cell";
import { cellAt, lookOf } from "./sheet";

const TABLE_NAME = "line_items";

/** The table less the column in which an export carries its project's fields, and a way to read those. */
export function takeSchemaColumn(whole: Table): { table: Table; readSchema(): Schema | undefined } {
  const at = whole.headings.lastIndexOf(SCHEMA_HEADING);
  if (at < 0) return { table: whole, readSchema: () => undefined };
  const text = whole.rows.map((row) => cellAt(row, at).text).find(Boolean);
  const rows = whole.rows.map((row) => ({ ...row, cells: row.cells.toSpliced(at, 1) }));
  return {
    table: { ...whole, headings: whole.headings.toSpliced(at, 1), rows },
    readSchema: () => (text ? fromJsonSchema(parseJson(text, `The cell under “${SCHEMA_HEADING}”`)) : undefined),
  };
}

/** The lists in a column whose every cell is one, in JSON. */
function listsIn(texts: string[]): Json[] | undefined {
  try {
    const areLists = texts.length > 0 && texts.every((text) => text.startsWith("["));
    return areLists ? texts.map((text) => parseJson(text, "The list")) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Dates and numbers get one spelling, so that the labels do not depend on where the sheet was saved.
 * An amount with a currency stays as it is written, since a number would lose the currency.
 */
function fieldFor(id: string, name: string, cells: string[]): Field {
  const texts = cells
    .filter((text) => !NOTHING.test(text))
    .map((text) => (SCIENTIFIC.test(text) ? Number(text).toFixed(9) : text));
  const lists = listsIn(texts);
  if (lists) return { ...inferSchema(lists.map((list) => ({ [id]: list }))).fields[0], id, name };
  if (texts.length > 0 && texts.every((text) => /^(true|false)$/i.test(text))) return { id, name, kind: "boolean" };
  const kind = inferKind(texts);
  if (kind === "date" && texts.every(readDate)) return { id, name, kind, format: "date" };
  const numbers = texts.map((text) => readNumber(text));
  if (numbers.includes(null)) return { id, name, kind: "text" };
  if (numbers.some((number) => number?.currency)) return { id, name, kind: "amount" };
  // Long runs of digits are codes, but not beside fractions.
  const isCode = kind === "text" && !numbers.some((number) => number?.decimals);
  return isCode ? { id, name, kind } : { id, name, kind: kind === "amount" ? kind : "number", type: "number" };
}

const holdsValue = (text: string) => text !== "" && !MARKERS.includes(text) && !FORMULA_ERROR.test(text);

/** The fields of a project that has none, from a sheet's columns. Those that vary within a document make a table. */
export function schemaFromTable(table: Table, roles: Role[]): Schema {
  const documents = rowsByDocument(table, roles, true).filter(({ name }) => name !== "");
  const columns = table.headings.flatMap((name, at) => {
    if (name === "" || ["document", "hash", "segment"].includes(roles[at]) || table.headings.indexOf(name) < at)
      return [];
    const texts = documents.map(({ rows }) => rows.map((row) => cellAt(row, at).text).filter(holdsValue));
    return [{ name, texts: texts.flat(), varies: texts.some((own) => uniqBy(own, lookOf).length > 1) }];
  });

  const names = columns.map(({ name }) => foldText(name));
  const classes = columns[names.indexOf("class")]?.texts;
  if (classes && names.length === 1) return inferSchema(classes.map((name) => ({ class: name })));
  if (classes && names.length === 2 && names.includes("pages")) {
    return inferSchema([{ sections: classes.map((name) => ({ class: name, pages: [1] })) }]);
  }

  // In a heading such as `items.price`, the first part names the table.
  const tableName =
    columns.find(({ name, varies }) => varies && /^\w+\.\w/.test(name))?.name.split(".")[0] ?? TABLE_NAME;
  const prefix = `${tableName}.`;
  const [inTable, single] = partition(columns, ({ name, varies }) => varies || name.startsWith(prefix));
  const fields = single.map(({ name, texts }) => fieldFor(childPath("", name), name, texts));
  const cells = inTable.map((column) => {
    const name = column.name.replace(prefix, "");
    return fieldFor(childPath(itemPath(tableName), name), name, column.texts);
  });
  const item: Field = { id: itemPath(tableName), name: "item", kind: "group", fields: cells };
  if (cells.length > 0) fields.push({ id: tableName, name: tableName, kind: "list", item });
  return { task: "extraction", fields, classes: [] };
}
