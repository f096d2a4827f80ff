import { get, set, unset } from "es-toolkit/compat";
import { isBlank, isJsonObject, type Json, type JsonObject } from "@/lib/values/json";
import { CALLS, isOff } from "./vocabulary";

const { combined, splitting, section, confidence } = CALLS;
const CLASSIFYING = [`${combined}.llm`, `${splitting}.llm`, `${section}.llm`];
const SAMPLING = ["model", "temperature", "top_p", "top_k", "max_tokens", "reasoning_effort", "image"];
const PROMPTS = ["system_prompt", "task_prompt"];

type Move = [from: string, ...to: string[]];

const moving = (names: string[], from: string, ...to: string[]): Move[] =>
  names.map((name) => [`${from}.${name}`, ...to.map((place) => `${place}.${name}`)]);

/** Where the settings that matter here have gone, in order. What is at a new place already stays. */
const MOVES: Move[] = [
  // 0.6 made confidence a part of extraction.
  ["extraction.assessment_integration", `${confidence}.mode`],
  ["assessment.default_confidence_threshold", "hitl.confidence_threshold"],
  ...moving([...SAMPLING, ...PROMPTS, "granular"], "assessment", confidence),
  // 0.9 put each setting of classification inside the call that uses it, at first under other names.
  ["classification.file_shape", "classification.document_shape"],
  ["classification.one_stage", combined],
  ["classification.two_stage.segmentation", splitting],
  ["classification.two_stage.section_classification", section],
  ...moving(["model", "packet"], "classification.segmentation", `${splitting}.llm`),
  ...moving(PROMPTS, "classification.segmentation", `${splitting}.llm.page`),
  ...moving(["model", ...PROMPTS], "classification.labeling", `${section}.llm`),
  ...moving(["method", "pages", "k"], "classification.labeling", section),
  ...moving([...SAMPLING, "modality"], "classification", ...CLASSIFYING),
  ...moving(["granularity", "packet.window_pages"], "classification", combined, `${splitting}.llm`),
  ...moving(PROMPTS, "classification.packet", `${combined}.packet`),
  ...moving(PROMPTS, "classification", `${combined}.page`),
  ...moving(["sectionSplitting", "maxPagesForClassification"], "classification", "classification.document_shape"),
];

/** Brings a config of any format from 0.5 on into the shape of 0.11. As in the accelerator, its keys tell its age. */
export function upgraded(given: JsonObject): JsonObject {
  const file = structuredClone(given);
  const at = (path: string): Json | undefined => get(file, path);
  const fill = (path: string, value: Json | undefined) =>
    isBlank(at(path)) && !isBlank(value) && set(file, path, structuredClone(value));
  function move([from, ...to]: Move) {
    for (const place of to) fill(place, at(from));
    unset(file, from);
  }

  if (isJsonObject(file.assessment)) {
    if (isOff(file.assessment.enabled)) set(file, `${confidence}.mode`, "off");
    else fill(`${confidence}.mode`, at("extraction.assessment_integration") ?? (file.assessment.enabled && "separate"));
    // Only 0.5 rated row by row, and did so unless it was told not to.
    fill("assessment.granular.enabled", true);
    unset(file, "assessment.enabled");
  }

  // Before 0.8 the method chose the granularity, and both shared one pair of prompts.
  const method = at("classification.classificationMethod");
  const isHolistic = /^textbasedHolistic/i.test(String(method));
  if (method) fill("classification.granularity", isHolistic ? "packet" : "page");
  if (isHolistic) moving(PROMPTS, "classification", "classification.packet").forEach(move);
  unset(file, "classification.classificationMethod");

  // Before 0.9 a limit on pages made the file one document.
  if (Number(at("classification.maxPagesForClassification")) > 0)
    set(file, "classification.sectionSplitting", "disabled");

  MOVES.forEach(move);
  return file;
}
