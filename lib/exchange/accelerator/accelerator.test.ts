import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { exportAcceleratorConfig } from "./export-config";
import { importAcceleratorConfig } from "./import-config";

const invoice = {
  $id: "Invoice",
  "x-aws-idp-document-type": "Invoice",
  description: "A bill",
  type: "object",
  $defs: { Row: { type: "object", properties: { Amount: { type: "number", description: "The row's sum" } } } },
  properties: {
    GrossTotal: {
      type: "number",
      description: "With tax",
      "x-aws-idp-evaluation-method": "NUMERIC_EXACT",
      "x-aws-idp-evaluation-weight": "2",
      "x-aws-idp-confidence-threshold": "0.95",
    },
    Vendor: { type: "string", "x-aws-idp-evaluation-method": "LEVENSHTEIN", "x-aws-idp-evaluation-threshold": "0.7" },
    Rows: { type: "array", items: { $ref: "#/$defs/Row" } },
  },
};
const extraction = {
  model: "their-model",
  temperature: "0.2",
  max_tokens: "2000",
  system_prompt: "Be exact.",
  task_prompt: "Find {ATTRIBUTE_NAMES_AND_DESCRIPTIONS} <<CACHEPOINT>> in {DOCUMENT_TEXT}{DOCUMENT_IMAGE}",
};
const file = { classes: [invoice], extraction, assessment: { enabled: false } };
const models = { "their-model": "ours", "us.amazon.nova-2-lite-v1:0": "small" };
const imported = (files: object[], schema = undefined) =>
  importAcceleratorConfig({ texts: files.map((each) => stringify(each)), schema, models });

test("prompts, sampling, descriptions, comparators and weights come across", () => {
  const { config, withRules } = imported([file]);
  expect(config.extract.model).toMatchObject({
    name: "ours",
    system: "Be exact.",
    prompt: "Find {FIELDS}  in {DOCUMENT}",
    input: "both",
    temperature: 0.2,
    maxTokens: 2000,
  });
  expect(config.extract.fields["Rows[].Amount"].description).toBe("The row's sum");
  expect(config.assess.thresholds).toEqual({ GrossTotal: 0.95 });
  expect(withRules.fields.slice(0, 2)).toMatchObject([
    { compare: { method: "value" }, weight: 2 },
    { compare: { method: "fuzzy", threshold: 0.7 } },
  ]);
  expect(JSON.stringify(config.schema)).not.toContain("weight");
});

test("whatever has no counterpart is listed, even a setting that has never been heard of", () => {
  const vendor = { type: "string", "x-aws-idp-evaluation-method": "SEMANTIC", pattern: "\\w+" };
  const { leftOut } = imported([
    {
      ...file,
      classes: [{ ...invoice, properties: { vendor }, "x-aws-idp-examples": [{}] }],
      extraction: { ...extraction, top_k: 5, task_prompt: "{DOCUMENT_TEXT} {NEW_THING}" },
      summarization: { enabled: true, model: "m" },
      discovery: { enabled: false, model: "unused" },
    },
  ]);
  const text = leftOut.join("\n");
  for (const lost of [
    "SEMANTIC",
    "pattern",
    "x-aws-idp-examples",
    "extraction.top_k",
    "{NEW_THING}",
    "summarization.model",
    "textract",
  ])
    expect(text).toContain(lost);
  expect(text).not.toContain("discovery");
});

test("every page is read by Textract, where the project may use it", () => {
  const withTextract = importAcceleratorConfig({
    texts: [stringify(file)],
    schema: undefined,
    models,
    hasTextract: true,
  });
  expect(withTextract.config.read).toMatchObject({ ocr: "textract", reread: "all" });
  expect(imported([file]).config.read.ocr).toBe("paddle");
});

test("fields find the project's own by name, and the others are named", () => {
  const schema = fromJsonSchema({ properties: { gross_total: { type: "number" }, due: { type: "string" } } });
  const { config, leftOut } = imported([file], schema);
  expect(config.extract.fields).toEqual({ gross_total: { description: "With tax" } });
  expect(leftOut.join("\n")).toMatch(/no field of this name: Vendor, Rows\./);
  expect(leftOut.join("\n")).toMatch(/lacks this field.*: due\./);
  expect(() => imported([file], fromJsonSchema({ properties: { a: {}, b: {} } }))).toThrow("No name in this file");
});

test("a file of system defaults lies beneath the config, in whichever order they come", () => {
  const overlay = {
    classes: [invoice],
    extraction: { temperature: 1 },
    assessment: { enabled: "false" },
    ocr: { features: [] },
  };
  expect(imported([overlay, { extraction }]).config.extract.model).toMatchObject({
    system: "Be exact.",
    temperature: 1,
    text: "plain",
  });
  expect(imported([overlay]).leftOut.join()).toContain("No model was chosen");
});

test("several classes make a packet that a model splits and sorts", () => {
  const { config } = imported([
    {
      ...file,
      classes: [invoice, { $id: "Letter", description: "A note" }],
      classification: { sectionSplitting: "page" },
    },
  ]);
  expect(config).toMatchObject({
    schema: { task: "packet" },
    split: { method: "every-page" },
    classify: { method: "model", model: { name: "small", by: "page" }, classes: { Letter: { description: "A note" } } },
    extract: { fields: { "Invoice.GrossTotal": { description: "With tax" } } },
  });
});

test("a file with confidence off pays for no assessment, and keeps its threshold and splitting", () => {
  const { config, leftOut } = imported([
    {
      config_format_version: "0.9",
      classes: [invoice, { $id: "Letter" }],
      extraction: { model: "their-model", mode: "simple", confidence: { mode: "off", model: "their-model" } },
      hitl: { enabled: false, confidence_threshold: "0.6" },
      classification: { document_shape: { sectionSplitting: "disabled", maxPagesForClassification: "3" } },
    },
  ]);
  expect(config).toMatchObject({
    assess: { threshold: 0.6 },
    split: { method: "never" },
    classify: { model: { pages: 3 } },
  });
  expect([config.assess.model, config.extract.model.temperature]).toEqual([undefined, undefined]);
  expect(leftOut.join()).not.toContain("no counterpart");
});

test.each([
  [{ assessment: { model: "their-model" } }, "row"],
  [{ assessment: { model: "their-model", granular: { enabled: "false" } } }, "document"],
  [{ extraction: { confidence: { model: "their-model" } } }, "document"],
])("%j is assessed by %s", (settings, granularity) => {
  expect(imported([{ classes: [invoice], ...settings }]).config.assess).toMatchObject({
    model: { name: "ours" },
    granularity,
  });
});

const splitter = { granularity: "packet", packet: { task_prompt: "Cut {DOCUMENT_TEXT}", window_pages: "8" } };
const sorter = { model: "their-model", task_prompt: "Sort {CLASS_NAMES_AND_DESCRIPTIONS} {DOCUMENT_TEXT}" };
const modality = { images: "true" };
const sections = { k: "4", llm: { ...sorter, modality } };

test.each([
  [
    "0.8",
    {
      strategy: "two_stage",
      granularity: "packet",
      modality,
      packet: { window_pages: 8 },
      segmentation: { packet: { task_prompt: splitter.packet.task_prompt } },
      labeling: { ...sorter, k: 4 },
    },
  ],
  ["0.9", { strategy: "two_stage", two_stage: { segmentation: { llm: splitter }, section_classification: sections } }],
  [
    "0.11",
    {
      strategy: "split_then_classify",
      split_then_classify: { splitting: { llm: splitter }, section_classification: sections },
    },
  ],
])("splitting and classifying apart come across from format %s", (config_format_version, classification) => {
  const { config, leftOut } = imported([
    { ...file, config_format_version, classes: [invoice, { $id: "Letter" }], classification },
  ]);
  expect(config.split.model).toMatchObject({ name: "small", prompt: "Cut {DOCUMENT}", pagesPerCall: 8 });
  expect(config.classify.model).toMatchObject({ name: "ours", by: "document", pages: 4, input: "both" });
  expect(leftOut.join()).not.toMatch(/no counterpart|newer/);
});

test("a holistic file of 0.5 keeps its prompt over newer defaults, and a format from the future is pointed out", () => {
  const defaults = {
    config_format_version: "0.12",
    classification: { combined: { granularity: "page", packet: splitter.packet } },
  };
  const classification = { ...sorter, classificationMethod: "textbasedHolisticClassification" };
  const { config, leftOut } = imported([defaults, { ...file, classes: [invoice, { $id: "Letter" }], classification }]);
  expect(config.classify.model).toMatchObject({ by: "document", prompt: "Sort {CLASSES} {DOCUMENT}" });
  expect(leftOut.join()).toContain("newer than 0.11");
});

test.each([
  [["classes: ["], "not valid YAML"],
  [["extraction: {}"], "No file here lists"],
  [["classes: [{name: Old, attributes: []}]"], "must be a JSON Schema"],
  [
    [stringify({ ...file, extraction: { ...extraction, temperature: "warm" } })],
    "extraction.temperature should be a number",
  ],
])("a file that cannot be used says why: %s", (texts, message) => {
  expect(() => importAcceleratorConfig({ texts, schema: undefined, models })).toThrow(message);
});

test("an export comes back as the same config and rules", () => {
  const first = imported([file]);
  const { yaml } = exportAcceleratorConfig({ config: first.config, rules: first.withRules, name: "Invoice" });
  const second = importAcceleratorConfig({ texts: [yaml], schema: undefined, models: { ours: "ours" } });
  const spacing = ({ config }) => JSON.stringify([config.extract, config.assess]).replace(/\s|\\n/g, "");
  expect(spacing(second)).toBe(spacing(first));
  expect(second.withRules.fields.slice(0, 2)).toEqual(first.withRules.fields.slice(0, 2));
});

test("an export says that what was learned, and every other setting of ours, stays behind", () => {
  const rules = imported([file]).withRules;
  const config = patchConfig(startingConfig(rules), {
    extract: { method: "learned", fields: { Vendor: { pattern: "From (.*)" } } },
  });
  const { yaml, lost } = exportAcceleratorConfig({ config, rules, name: "Bills: 2\nnotes: x" });
  expect(lost.join("\n")).toMatch(/no learned extractor[\s\S]*extract\.fields\.Vendor\.pattern/);
  expect(parse(yaml).classes[0].$id).toBe("Bills: 2\nnotes: x");
});
