import { DocTuneError } from "@/lib/errors";
import { isJsonObject, type JsonObject } from "@/lib/values/json";
import type { Field, Schema } from "./schema";
import { hasOwnFields } from "./tasks";

/** A question comes with its document and is not read from it. The fields beside it hold its answer. */
export const questionAmong = (fields: Field[]): Field | undefined => fields.find(({ kind }) => kind === "question");

/** A table's columns. Any other field has none. */
export const tableFields = (field: Field): Field[] =>
  field.kind === "list" && field.item.kind === "group" ? field.item.fields : [];

/** Whether a target is a question or an answer: all are where each document has one question, as is a table of them. */
export const isAsked = ({ task, fields }: Schema, { field }: { field: Field }): boolean =>
  hasOwnFields({ task }) && questionAmong([...fields, ...tableFields(field)]) !== undefined;

/** Labels teach nothing about a question that has not been asked before, and a transcript has nothing to be found. */
export const isLearnable = (schema: Schema, target: { field: Field }): boolean =>
  !isAsked(schema, target) && target.field.kind !== "transcript";

export const hasNothingToLearn = (schema: Schema): boolean =>
  hasOwnFields(schema) && !schema.fields.some((field) => isLearnable(schema, { field }));

export const hasQuestions = (schema: Schema): boolean => schema.fields.some((field) => isAsked(schema, { field }));

/** The questions in a document's labels, in the same shape and with nothing else. */
export function questionsIn(fields: Field[], values: JsonObject): JsonObject {
  const entries = fields.flatMap((field) => {
    const value = Object.hasOwn(values, field.name) ? values[field.name] : undefined;
    if (field.kind === "question") return value === undefined ? [] : [[field.name, value]];
    const columns = tableFields(field);
    if (!questionAmong(columns) || !Array.isArray(value)) return [];
    return [[field.name, value.filter(isJsonObject).map((row) => questionsIn(columns, row))]];
  });
  return Object.fromEntries(entries);
}

/** Questions in the shape of a document's labels: a row each for a table of them, or else the one question field. */
export function shapeQuestions({ fields }: Schema, texts: string[]): JsonObject {
  const table = fields.find((field) => questionAmong(tableFields(field)));
  const name = (questionAmong(table ? tableFields(table) : fields) as Field).name;
  if (table) return { [table.name]: texts.map((text) => ({ [name]: text })) };
  if (texts.length > 1) throw new DocTuneError("invalid", "The live config answers one question about a document.");
  return { [name]: texts[0] };
}
