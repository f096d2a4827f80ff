import type { Placeholder } from "@/lib/config/model-settings";
import type { Field, Schema } from "@/lib/schema/schema";
import { childPath, itemPath } from "@/lib/schema/targets";

/** The names that AWS's GenAI IDP Accelerator (0.5) uses in its configs, and what they are here. */
export const KEYWORDS = {
  documentType: "x-aws-idp-document-type",
  pagePattern: "x-aws-idp-document-page-content-regex",
  method: "x-aws-idp-evaluation-method",
  threshold: "x-aws-idp-evaluation-threshold",
  weight: "x-aws-idp-evaluation-weight",
  confidence: "x-aws-idp-confidence-threshold",
  itemDescription: "x-aws-idp-list-item-description",
};

export const THEIR_PLACEHOLDERS: Record<Exclude<Placeholder, "DOCUMENT">, string> = {
  FIELDS: "ATTRIBUTE_NAMES_AND_DESCRIPTIONS",
  CLASS: "DOCUMENT_CLASS",
  CLASSES: "CLASS_NAMES_AND_DESCRIPTIONS",
  VALUES: "EXTRACTION_RESULTS",
  EXAMPLES: "FEW_SHOT_EXAMPLES",
};

export const CACHE_POINT = "<<CACHEPOINT>>";

export const SECTION_SPLITTING = { llm_determined: "model", page: "every-page", disabled: "never" } as const;

function mapField(field: Field, path: string, change: (field: Field, path: string) => Field): Field {
  const own = change(field, path);
  if (own.kind === "list") return { ...own, item: mapField(own.item, itemPath(path), change) };
  if (own.kind !== "group") return own;
  return { ...own, fields: own.fields.map((each) => mapField(each, childPath(path, each.name), change)) };
}

/** The schema with `change` applied to every field at every depth. */
export function mapFields(schema: Schema, change: (field: Field, path: string) => Field): Schema {
  const under = (fields: Field[], path: string) =>
    fields.map((field) => mapField(field, childPath(path, field.name), change));
  return {
    ...schema,
    fields: under(schema.fields, ""),
    classes: schema.classes.map((each) => ({ ...each, fields: under(each.fields, childPath("", each.name)) })),
  };
}
