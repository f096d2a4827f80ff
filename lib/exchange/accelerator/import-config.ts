import { isUndefined, omitBy } from "es-toolkit";
import { checkConfig } from "@/lib/config/config";
import type { Placeholder } from "@/lib/config/model-settings";
import { DocTuneError } from "@/lib/errors";
import { type Schema, schemaSchema, withoutRules } from "@/lib/schema/schema";
import { readsFields } from "@/lib/schema/stages";
import type { Json } from "@/lib/values/json";
import { Overlay } from "./overlay";
import { readClasses, type Said } from "./read-classes";
import { readPrompt } from "./read-prompt";
import { SECTION_SPLITTING } from "./vocabulary";

const STAGES = {
  extraction: { required: ["FIELDS"], optional: ["EXAMPLES", "CLASS"] },
  classification: { required: ["CLASSES"], optional: ["EXAMPLES"] },
  assessment: { required: ["VALUES"], optional: ["FIELDS", "CLASS"] },
} satisfies Record<string, Record<"required" | "optional", Placeholder[]>>;

/** The most pages that a config lets one call be shown. */
const MOST_PAGES = 100;

const defined = <Value extends object>(value: Value) => omitBy(value, isUndefined);

/** The entries that say something under these names. */
const saying = (said: Map<string, Said>, names: (keyof Said)[]) =>
  Object.fromEntries(
    [...said]
      .map(([path, all]) => [path, defined(Object.fromEntries(names.map((name) => [name, all[name]])))] as const)
      .filter(([, settings]) => Object.keys(settings).length > 0),
  );

type Request = {
  /** The config's YAML, and any files of system defaults. */
  texts: string[];
  /** The project's schema. Without one, the file's classes become it. */
  schema: Schema | undefined;
  /** Our model for each of theirs. A stage whose model is not mapped is learned instead. */
  models: Record<string, string>;
};

/** Turns a config of AWS's GenAI IDP Accelerator into ours, and lists whatever could not come along. */
export function importAcceleratorConfig({ texts, schema: own, models }: Request) {
  const overlay = new Overlay(texts);
  const losses = new Map<string, string[]>();
  const leaveOut = (what: string, where: string) => void losses.set(what, [...(losses.get(what) ?? []), where]);
  const { schema, fields, classes, withRules, ruleCount } = readClasses(
    overlay.take("classes") as Json[],
    own,
    leaveOut,
  );
  const theirModels = new Set<string>();

  leaveOut("DocTune's own reader takes the place of the OCR backend", String(overlay.take("ocr.backend")));
  const features = JSON.stringify(overlay.take("ocr.features") ?? []);
  for (const feature of ["TABLES", "FORMS", "SIGNATURES", "QUERIES"])
    if (features.includes(feature)) leaveOut("This OCR feature has no counterpart", feature);
  const page = { text: features.includes("LAYOUT") ? "layout" : "plain", dpi: overlay.number("ocr.image.dpi") };

  function modelOf(stage: keyof typeof STAGES) {
    const theirs = String(overlay.take(`${stage}.model`));
    theirModels.add(theirs);
    const name = Object.hasOwn(models, theirs) && models[theirs];
    if (!name) {
      overlay.take(stage);
      leaveOut("No model was chosen, so DocTune's learner does this stage and its prompts are not used", stage);
      return undefined;
    }
    const [system, task] = [overlay.text(`${stage}.system_prompt`), overlay.text(`${stage}.task_prompt`)];
    if (!system || !task)
      leaveOut("A prompt is inherited from system defaults that were not given, so DocTune's own stands in", stage);
    return defined({
      name,
      system,
      ...page,
      ...(task ? readPrompt(task, STAGES[stage], (what) => leaveOut(what, stage)) : { input: "both" }),
      temperature: overlay.number(`${stage}.temperature`),
      topP: overlay.number(`${stage}.top_p`) || undefined,
      maxTokens: overlay.number(`${stage}.max_tokens`),
    });
  }

  function sectionStages() {
    const model = modelOf("classification");
    const method = model ? "model" : "learned";
    const isHolistic = overlay.text("classification.classificationMethod") === "textbasedHolisticClassification";
    const pages = Math.min(Number(overlay.take("classification.maxPagesForClassification")) || MOST_PAGES, MOST_PAGES);
    const classify = {
      method,
      classes: saying(classes, ["description", "pattern"]),
      model: model && { ...model, by: isHolistic ? "document" : "page", pages },
    };
    const splitting = overlay.text("classification.sectionSplitting") ?? "llm_determined";
    if (schema.task === "classification") return { classify };
    if (!Object.hasOwn(SECTION_SPLITTING, splitting))
      throw new DocTuneError("invalid", `classification.sectionSplitting cannot be “${splitting}”.`);
    const fixed = SECTION_SPLITTING[splitting as keyof typeof SECTION_SPLITTING];
    return {
      classify,
      split:
        fixed === "model"
          ? { method, model: model && { ...model, pagesPerCall: isHolistic ? MOST_PAGES : 1 } }
          : { method: fixed },
    };
  }

  function fieldStages() {
    const model = modelOf("extraction");
    const thresholds = Object.fromEntries(
      [...fields].flatMap(([path, { confidence }]) => (confidence === undefined ? [] : [[path, confidence]])),
    );
    const assessor = overlay.isOn("assessment.enabled") ? modelOf("assessment") : undefined;
    const assess = defined({
      model: assessor,
      granularity: assessor && overlay.isOn("assessment.granular.enabled") ? "row" : undefined,
      threshold: overlay.number("assessment.default_confidence_threshold"),
      thresholds,
    });
    return { extract: { method: model ? "model" : "learned", model, fields: saying(fields, ["description"]) }, assess };
  }

  const config = checkConfig({
    schema: withoutRules(schema),
    ...(schema.task !== "extraction" && sectionStages()),
    ...(readsFields(schema) && fieldStages()),
  });
  // A stage that the project's task does not have loses nothing.
  if (schema.task === "extraction") overlay.take("classification");
  if (!readsFields(schema)) for (const stage of ["extraction", "assessment"]) overlay.take(stage);

  const notes = overlay.text("notes");
  for (const setting of overlay.untaken()) leaveOut("This setting has no counterpart", setting);
  return {
    config,
    notes,
    theirModels: [...theirModels],
    /** The schema with the file's comparators and weights, and how many fields have one. */
    withRules: schemaSchema.parse(withRules),
    ruleCount,
    leftOut: [...losses].map(([what, where]) => `${what}: ${where.join(", ")}.`),
  };
}
