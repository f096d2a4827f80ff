import { without } from "es-toolkit";
import { type Config, checkConfig, withoutLearned } from "@/lib/config/config";
import { diffConfigs } from "@/lib/config/diff";
import { PLACEHOLDER, type StageModel } from "@/lib/config/model-settings";
import { modelsNamed, stageModels } from "@/lib/config/models-named";
import { TEXTRACT } from "@/lib/config/read-settings";
import { printYaml } from "@/lib/config/yaml";
import { mapFields } from "@/lib/schema/map-fields";
import type { Field, Schema, ValueField } from "@/lib/schema/schema";
import { childPath, itemPath } from "@/lib/schema/targets";
import { hasOneClass, hasOwnFields, hasSections, readsFields } from "@/lib/schema/tasks";
import { valueAt } from "@/lib/values/json";
import { jsonTypeOf, soughtAs } from "@/lib/values/kinds/kinds";
import { CACHE_POINT, KEYWORDS, SECTION_SPLITTING, THEIR_PLACEHOLDERS } from "./vocabulary";

const DOCUMENT = { text: "{DOCUMENT_TEXT}", image: "{DOCUMENT_IMAGE}", both: "{DOCUMENT_TEXT}\n{DOCUMENT_IMAGE}" };

/** The settings that the export carries, or that it speaks of in a sentence of their own. */
const CARRIED = [
  /^read (ocr|reread)$/,
  /^(extract|classify|split) method$/,
  /^(extract|classify|assess) model (name|system|prompt|input|text|temperature|topP|maxTokens|promptCache)$/,
  /^classify model (by|pages)$/,
  /^split model /,
  /^extract fields .* description$/,
  /^classify classes /,
  /^assess (threshold|thresholds|granularity)\b/,
];

function writeStage(model: StageModel) {
  const task = model.prompt.replace(PLACEHOLDER, (_, name: keyof typeof THEIR_PLACEHOLDERS | "DOCUMENT") =>
    name === "DOCUMENT"
      ? `${model.promptCache ? `${CACHE_POINT}\n` : ""}${DOCUMENT[model.input]}`
      : `{${THEIR_PLACEHOLDERS[name]}}`,
  );
  return {
    model: model.name,
    system_prompt: model.system,
    task_prompt: task,
    temperature: model.temperature,
    top_p: model.topP,
    max_tokens: model.maxTokens,
  };
}

function writeClasses(config: Config, rules: Schema, className: string, lost: Set<string>) {
  const ruled = new Map<string, Field>();
  mapFields(rules, (field) => {
    ruled.set(field.id, field);
    return field;
  });

  function writeRules(field: ValueField) {
    const { compare = rules.compare ?? { method: "exact" }, weight } = (ruled.get(field.id) ??
      {}) as Partial<ValueField>;
    if (compare.method === "fuzzy")
      return { [KEYWORDS.method]: "LEVENSHTEIN", [KEYWORDS.threshold]: compare.threshold, [KEYWORDS.weight]: weight };
    const isNumeric = compare.method === "value" && soughtAs(field) === "number";
    if (compare.method !== "exact" && !isNumeric)
      lost.add("Comparing dates by value, and text tolerantly, become EXACT.");
    return { [KEYWORDS.method]: isNumeric ? "NUMERIC_EXACT" : "EXACT", [KEYWORDS.weight]: weight };
  }

  function writeField(field: Field, path: string): object {
    const about = {
      description: valueAt(config.extract.fields, [path, "description"]) ?? field.description,
      [KEYWORDS.confidence]: valueAt(config.assess?.thresholds, [path]),
    };
    if (field.kind === "group") return { ...writeFields(field.fields, path), ...about };
    if (field.kind === "list") return { type: "array", ...about, items: writeField(field.item, itemPath(path)) };
    const type = jsonTypeOf(field);
    return {
      type,
      ...about,
      format: field.format,
      enum: field.choices?.map((choice) => (field.type ? Number(choice) : choice)),
      ...writeRules(field),
    };
  }

  const writeFields = (fields: Field[], path: string) => ({
    type: "object",
    properties: Object.fromEntries(fields.map((field) => [field.name, writeField(field, childPath(path, field.name))])),
  });

  const { task, fields, classes } = config.schema;
  return (hasOwnFields({ task }) ? [{ name: className, description: className, fields }] : classes).map(
    ({ name, description, fields }) => ({
      $schema: "https://json-schema.org/draft/2020-12/schema",
      $id: name,
      [KEYWORDS.documentType]: name,
      description: valueAt(config.classify.classes, [name, "description"]) ?? description,
      [KEYWORDS.pagePattern]: valueAt(config.classify.classes, [name, "pattern"]),
      ...writeFields(fields, hasOwnFields({ task }) ? "" : childPath("", name)),
    }),
  );
}

/** The paths of the settings that differ from their defaults and that the accelerator does not have. */
function settingsNotCarried(config: Config): string[] {
  const asking = (["extract", "classify", "split", "assess"] as const).filter((stage) => config[stage]?.model);
  const defaults = checkConfig({
    schema: config.schema,
    ...Object.fromEntries(asking.map((stage) => [stage, { model: { name: "none" } }])),
  });
  return diffConfigs(defaults, withoutLearned(config))
    .filter(({ path }) => !CARRIED.some((carried) => carried.test(path.join(" "))))
    .map(({ path }) => path.join("."));
}

/** A config as an overlay for AWS's GenAI IDP Accelerator, with the project's scoring rules, and what that loses. */
export function exportAcceleratorConfig({ config, rules, name }: { config: Config; rules: Schema; name: string }) {
  const { schema, split, assess } = config;
  const lost = new Set(["Every page is read by Textract there, which is billed by the page."]);
  const models = without(modelsNamed(config), TEXTRACT);
  const { extract, classify, split: splitter } = stageModels(config);
  if (readsFields(schema) && (!extract || config.extract.method !== "model")) {
    lost.add(
      "The accelerator has no learned extractor: a language model reads every field there, so its accuracy and cost will differ.",
    );
  }
  if (!hasOwnFields(schema) && !classify)
    lost.add("The accelerator has no learned classifier or splitter: its default model does that work.");
  if (models.length > 0) lost.add(`Replace each model's name (${models.join(", ")}) with a Bedrock model id.`);
  if (extract || classify)
    lost.add("DocTune gives the model the answer's format itself. There, the prompts must ask for JSON.");

  if (splitter && splitter.prompt !== classify?.prompt)
    lost.add("Splitting has no model or prompt of its own there: classification does both.");

  const splitting = Object.entries(SECTION_SPLITTING).find(([, ours]) => ours === split.method)?.[0];
  const settings = {
    use_bda: false,
    notes: `Exported from DocTune: ${name}`,
    ocr: { features: [extract, classify].some((model) => model?.text === "layout") ? [{ name: "LAYOUT" }] : [] },
    classes: writeClasses(config, rules, name, lost),
    classification: {
      sectionSplitting: hasSections(schema) ? (splitting ?? "llm_determined") : "disabled",
      ...(classify && {
        ...writeStage(classify),
        classificationMethod:
          classify.by === "page" ? "multimodalPageLevelClassification" : "textbasedHolisticClassification",
        maxPagesForClassification: hasOneClass(schema) ? String(classify.pages) : "ALL",
      }),
    },
    extraction: extract && writeStage(extract),
    assessment: {
      enabled: Boolean(assess?.model),
      default_confidence_threshold: assess?.threshold,
      ...(assess?.model && { ...writeStage(assess.model), granular: { enabled: assess.granularity !== "document" } }),
    },
    summarization: { enabled: false },
  };

  const others = settingsNotCarried(config);
  if (others.length > 0) lost.add(`These settings have no counterpart: ${others.join(", ")}.`);

  const header = [...lost].map((loss) => `# ${loss.replace(/\s+/g, " ")}\n`).join("");
  return { yaml: header + printYaml(settings), lost: [...lost] };
}
