import { checkConfig } from "@/lib/config/config";
import { TEXTRACT } from "@/lib/config/read-settings";
import { DocTuneError } from "@/lib/errors";
import { type Schema, schemaSchema, withoutRules } from "@/lib/schema/schema";
import { hasOneClass, hasOwnFields, readsFields } from "@/lib/schema/tasks";
import type { Json } from "@/lib/values/json";
import { Overlay } from "./overlay";
import { callReader, defined } from "./read-calls";
import { readClasses, type Said } from "./read-classes";
import { CALLS, isOff, NEWEST_FORMAT, SECTION_SPLITTING } from "./vocabulary";

/** The most pages that a config lets one call be shown. */
const MOST_PAGES = 100;
/** The accelerator's defaults: the pages that one call splits, and those that one call classifies a section from. */
const USUAL_PAGES = { window: 20, section: 2 };

const pagesUpTo = (limit: Json | undefined) => Math.min(Number(limit) || MOST_PAGES, MOST_PAGES);
const methodWith = (model: object | undefined) => (model ? "model" : "learned");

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
  /** Whether the project may use Textract. */
  hasTextract?: boolean;
};

/** Turns a config of AWS's GenAI IDP Accelerator into ours, and lists whatever could not come along. */
export function importAcceleratorConfig({ texts, schema: own, models, hasTextract }: Request) {
  const overlay = new Overlay(texts);
  const losses = new Map<string, string[]>();
  const leaveOut = (what: string, where: string) => void losses.set(what, [...(losses.get(what) ?? []), where]);
  const { schema, fields, classes, withRules, ruleCount } = readClasses(
    overlay.take("classes") as Json[],
    own,
    leaveOut,
  );
  const format = overlay.text("config_format_version") ?? "";
  if (format.localeCompare(NEWEST_FORMAT, "en", { numeric: true }) > 0)
    leaveOut(`This format is newer than ${NEWEST_FORMAT}, so settings that have moved since are not found`, format);

  const backend = String(overlay.take("ocr.backend"));
  const usesTextract = backend === TEXTRACT && hasTextract;
  if (!usesTextract) leaveOut("DocTune's own reader takes the place of the OCR backend", backend);
  const features = JSON.stringify(overlay.take("ocr.features") ?? []);
  for (const feature of ["TABLES", "FORMS", "SIGNATURES", "QUERIES"])
    if (features.includes(feature)) leaveOut("This OCR feature has no counterpart", feature);
  if (usesTextract && features.includes("LAYOUT"))
    leaveOut("Textract is asked only for words, at its lower price, and DocTune does this itself", "LAYOUT");
  const page = { text: features.includes("LAYOUT") ? "layout" : "plain", dpi: overlay.number("ocr.image.dpi") };

  const { modelOf, theirModels } = callReader({ overlay, models, page, leaveOut });

  /** A call that is made for each page, or else for a packet of them, and has prompts for either. */
  function pagedCall(stage: "classification" | "splitting", call: string, settings: string) {
    const isByPage = overlay.text(`${call}.granularity`) !== "packet";
    overlay.take(`${call}.${isByPage ? "packet" : "page"}`);
    const model = modelOf(stage, settings, `${call}.${isByPage ? "page" : "packet"}`);
    const pagesPerCall = isByPage ? 1 : pagesUpTo(overlay.number(`${call}.packet.window_pages`) ?? USUAL_PAGES.window);
    return { model, isByPage, pagesPerCall };
  }

  function combinedCalls(pages: number) {
    overlay.take("classification.split_then_classify");
    const { model, isByPage, pagesPerCall } = pagedCall("classification", CALLS.combined, `${CALLS.combined}.llm`);
    return {
      classifier: model && { ...model, by: isByPage ? "page" : "document", pages },
      splitter: model && { ...model, pagesPerCall },
    };
  }

  function separateCalls(pages: number, splits: boolean) {
    overlay.take(CALLS.combined);
    const method = overlay.text(`${CALLS.section}.method`) ?? "llm";
    if (method !== "llm") leaveOut("A language model classifies each section in place of this method", method);
    const first = overlay.number(`${CALLS.section}.k`) ?? USUAL_PAGES.section;
    const choice = overlay.text(`${CALLS.section}.pages`);
    const shown = choice === "all" ? pages : Math.min(pages, choice === "first" ? 1 : first);
    const model = modelOf("classification", `${CALLS.section}.llm`);
    const splitting = splits ? pagedCall("splitting", `${CALLS.splitting}.llm`, `${CALLS.splitting}.llm`) : undefined;
    if (!splits) overlay.take(CALLS.splitting);
    return {
      classifier: model && { ...model, by: "document", pages: shown },
      splitter: splitting?.model && { ...splitting.model, pagesPerCall: splitting.pagesPerCall },
    };
  }

  function sectionStages() {
    const splitting = overlay.text("classification.document_shape.sectionSplitting") ?? "llm_determined";
    if (!Object.hasOwn(SECTION_SPLITTING, splitting))
      throw new DocTuneError("invalid", `classification's sectionSplitting cannot be “${splitting}”.`);
    const fixed = hasOneClass(schema) ? "never" : SECTION_SPLITTING[splitting as keyof typeof SECTION_SPLITTING];
    const limit = overlay.take("classification.document_shape.maxPagesForClassification");
    const pages = fixed === "never" ? pagesUpTo(limit) : MOST_PAGES;
    const isSeparate = ["split_then_classify", "two_stage"].includes(overlay.text("classification.strategy") ?? "");
    const { classifier, splitter } = isSeparate ? separateCalls(pages, fixed === "model") : combinedCalls(pages);
    const classify = {
      method: methodWith(classifier),
      classes: saying(classes, ["description", "pattern"]),
      model: classifier,
    };
    if (hasOneClass(schema)) return { classify };
    return {
      classify,
      split: fixed === "model" ? { method: methodWith(splitter), model: splitter } : { method: fixed },
    };
  }

  function assessingModel() {
    const mode = overlay.text(`${CALLS.confidence}.mode`);
    if (mode === "integrated")
      leaveOut(
        "Confidence is not asked for within extraction: a value is trusted where it is found on the page",
        CALLS.confidence,
      );
    const isSeparate = mode !== "integrated" && !isOff(mode) && overlay.isOn(`${CALLS.confidence}.enabled`);
    if (isSeparate) return modelOf("assessment", CALLS.confidence);
    overlay.take(CALLS.confidence);
  }

  function fieldStages() {
    const model = modelOf("extraction", "extraction");
    if (overlay.text("extraction.mode") === "advanced")
      leaveOut("An agent's extraction is done as a plain call", "extraction.mode");
    const thresholds = Object.fromEntries(
      [...fields].flatMap(([path, { confidence }]) => (confidence === undefined ? [] : [[path, confidence]])),
    );
    const assessor = assessingModel();
    const byRow = overlay.take(`${CALLS.confidence}.granular.enabled`);
    const assess = defined({
      model: assessor,
      granularity: assessor && byRow !== undefined && !isOff(byRow) ? "row" : undefined,
      threshold: overlay.number("hitl.confidence_threshold"),
      thresholds,
    });
    return { extract: { method: methodWith(model), model, fields: saying(fields, ["description"]) }, assess };
  }

  const config = checkConfig({
    schema: withoutRules(schema),
    ...(usesTextract && { read: { ocr: TEXTRACT, reread: "all" } }),
    ...(!hasOwnFields(schema) && sectionStages()),
    ...(readsFields(schema) && fieldStages()),
  });
  // A stage that the project's task does not have loses nothing.
  if (hasOwnFields(schema)) overlay.take("classification");
  if (!readsFields(schema)) for (const stage of ["extraction", "assessment", "hitl"]) overlay.take(stage);

  // What is left of a retired block mattered only to a call that is made.
  if (!config.assess?.model) overlay.take("assessment");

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
