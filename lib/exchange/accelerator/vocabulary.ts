import type { Placeholder } from "@/lib/config/model-settings";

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
