import { mapKeys } from "es-toolkit";
import type { Schema } from "@/lib/schema/schema";
import { hasClassFields, hasOwnFields, hasSections } from "@/lib/schema/tasks";
import { type Fields, withReason } from "./prediction";
import type { Piece } from "./stage";

const under = (prefix: string, details: Fields["details"] = {}) => mapKeys(details, (_, pointer) => prefix + pointer);

function classed(schema: Schema, { part, cut, class: found, fields }: Piece): Fields {
  const { name, evidence } = found as NonNullable<typeof found>;
  if (!cut) return { values: { class: name }, details: { "/class": evidence } };
  return {
    values: { class: name, pages: part.pages ?? [], ...(hasClassFields(schema) && { fields: fields?.values ?? {} }) },
    details: {
      "": { ...withReason(cut, ...(evidence.reasons ?? [])), confidence: cut.confidence * evidence.confidence },
      "/class": evidence,
      "/pages": cut,
      ...under("/fields", fields?.details),
    },
  };
}

/** What the task's stages found, in the shape of its labels. */
export function assemble(schema: Schema, pieces: Piece[]): Fields {
  if (hasOwnFields(schema)) return pieces[0].fields as Fields;
  const sections = pieces.map((piece) => classed(schema, piece));
  if (!hasSections(schema)) return sections[0];
  return {
    values: { sections: sections.map(({ values }) => values) },
    details: Object.assign({}, ...sections.map(({ details }, index) => under(`/sections/${index}`, details))),
  };
}
