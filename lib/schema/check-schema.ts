import { tableFields } from "./questions";
import { type Field, SCHEMA_LIMITS, type Schema } from "./schema";

type Named = { id: string; name: string };

export const fieldsWithin = (field: Field): Field[] => {
  if (field.kind === "list") return fieldsWithin(field.item);
  return field.kind === "group" ? field.fields : [];
};

const withDescendants = (field: Field): Field[] => [field, ...fieldsWithin(field).flatMap(withDescendants)];

function nameProblems(siblings: Named[], noun: string): [string, string][] {
  return siblings.flatMap(({ id, name }, index): [string, string][] => {
    const earlier = siblings.slice(0, index);
    if (name.trim() === "") return [[id, `Give this ${noun} a name.`]];
    if (name.includes("\0")) return [[id, "A name cannot contain a null character."]];
    if (earlier.some((other) => other.name === name || other.id === id))
      return [[id, `Another ${noun} here is called “${name}”.`]];
    return [];
  });
}

function fieldProblems(fields: Field[], depth: number): [string, string][] {
  const own = fields.flatMap((field): [string, string][] => {
    const value = field.kind === "list" ? field.item : field;
    if (depth > SCHEMA_LIMITS.depth) return [[field.id, `Fields can be nested up to ${SCHEMA_LIMITS.depth} deep.`]];
    if (value.kind === "choice" && !value.choices?.length) return [[field.id, `List the choices of “${field.name}”.`]];
    return fieldProblems(fieldsWithin(field), depth + 1);
  });
  return [...own, ...nameProblems(fields, "field")];
}

/** A question stands among a document's own fields or a table's columns, once, with something beside it to answer it. */
function questionProblems(fields: Field[], isAllowed: boolean, isTop: boolean): [string, string][] {
  const questions = fields.filter((field) => (field.kind === "list" ? field.item : field).kind === "question");
  const own = questions.flatMap(({ id, kind }, index): [string, string][] => {
    if (!isAllowed || kind === "list")
      return [[id, "A question must be one of a document's own fields, or a column of one of its tables."]];
    if (index > 0) return [[id, "Only one question can stand here. For several, make a table with a question column."]];
    return fields.length === 1 ? [[id, "Add a field beside the question, for its answer."]] : [];
  });
  const mayAsk = (field: Field) => isTop && questions.length === 0 && tableFields(field).length > 0;
  return [...own, ...fields.flatMap((field) => questionProblems(fieldsWithin(field), mayAsk(field), false))];
}

/** What is wrong with a schema that a person is editing, as a sentence for each field's or class's id. */
export function schemaProblems({ fields, classes }: Schema): Map<string, string> {
  const lists = [fields, ...classes.map((each) => each.fields)];
  const all: Named[] = [...classes, ...lists.flat().flatMap(withDescendants)];
  if (all.length > SCHEMA_LIMITS.fields)
    return new Map([[all[SCHEMA_LIMITS.fields].id, `A schema can have up to ${SCHEMA_LIMITS.fields} fields.`]]);
  const asked = lists.flatMap((list) => questionProblems(list, list === fields, list === fields));
  return new Map([...asked, ...lists.flatMap((list) => fieldProblems(list, 1)), ...nameProblems(classes, "class")]);
}
