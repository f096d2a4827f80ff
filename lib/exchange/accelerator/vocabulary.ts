import type { Placeholder } from "@/lib/config/model-settings";
import type { Json } from "@/lib/values/json";

/** The names that AWS's GenAI IDP Accelerator uses in its configs, and what they are here. */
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

/** The newest of its config formats that is known here. */
export const NEWEST_FORMAT = "0.11";

/** Where that format keeps the settings of each call but extraction's. */
export const CALLS = {
  combined: "classification.combined",
  splitting: "classification.split_then_classify.splitting",
  section: "classification.split_then_classify.section_classification",
  confidence: "extraction.confidence",
};

/** Its switches are often quoted. */
export const isOff = (value: Json | undefined): boolean => /^(false|off|no)$/i.test(String(value));

export const CACHE_POINT = "<<CACHEPOINT>>";

export const SECTION_SPLITTING = { llm_determined: "model", page: "every-page", disabled: "never" } as const;
