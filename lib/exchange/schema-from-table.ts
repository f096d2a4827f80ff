import { partition, uniq } from "es-toolkit";
import { inferSchema } from "@/lib/schema/infer-schema";
import type { Field, Schema } from "@/lib/schema/schema";
import { childPath, itemPath } from "@/lib/schema/targets";
import { readDate } from "@/lib/values/dates";
import { inferKind } from "@/lib/values/infer-kind";
import { readNumber } from "@/lib/values/numbers";
import { foldText } from "@/lib/values/text";
import { BLANK, UNLABELLED } from "./columns";
import { cellAt, rowsByDocument } from "./from-rows";
import type { Role, Table } from "./match-columns";

const TABLE_NAME = "line_items";

/** Dates and numbers get one spelling, so that the labels do not depend on where the sheet was saved. */
function fieldFor(id: string, name: string, texts: string[]): Field {
  const kind = inferKind(texts);
  if (kind === "date" && texts.every(readDate)) return { id, name, kind, format: "date" };
  const isFigure = (kind === "amount" || kind === "number") && texts.every((text) => readNumber(text));
  return isFigure ? { id, name, kind, type: "number" } : { id, name, kind: "text" };
}

/** The fields of a project that has none, from a sheet's columns. Those that vary within a document make a table. */
export function schemaFromTable(table: Table, roles: Role[]): Schema {
  const documents = rowsByDocument(table, roles.indexOf("document"), true).filter(([name]) => name !== "");
  const columns = table.headings.flatMap((name, at) => {
    if (name === "" || ["document", "segment"].includes(roles[at]) || table.headings.indexOf(name) < at) return [];
    const texts = documents.map(([, rows]) =>
      rows.map((row) => cellAt(row, at).text).filter((text) => !["", BLANK, UNLABELLED].includes(text)),
    );
    return [{ name, texts: texts.flat(), varies: texts.some((own) => uniq(own).length > 1) }];
  });

  const names = columns.map(({ name }) => foldText(name));
  const classes = columns[names.indexOf("class")]?.texts;
  if (classes && names.length === 1) return inferSchema(classes.map((name) => ({ class: name })));
  if (classes && names.length === 2 && names.includes("pages")) {
    return inferSchema([{ sections: classes.map((name) => ({ class: name, pages: [1] })) }]);
  }

  const prefix = `${TABLE_NAME}.`;
  const [inTable, single] = partition(columns, ({ name, varies }) => varies || name.startsWith(prefix));
  const fields = single.map(({ name, texts }) => fieldFor(childPath("", name), name, texts));
  const cells = inTable.map((column) => {
    const name = column.name.replace(prefix, "");
    return fieldFor(childPath(itemPath(TABLE_NAME), name), name, column.texts);
  });
  const item: Field = { id: itemPath(TABLE_NAME), name: "item", kind: "group", fields: cells };
  if (cells.length > 0) fields.push({ id: TABLE_NAME, name: TABLE_NAME, kind: "list", item });
  return { task: "extraction", fields, classes: [] };
}
