import { readFile } from "node:fs/promises";
import { mapValues } from "es-toolkit";
import type { OutsideSettings } from "@/lib/config/outside-settings";
import { questionIn } from "@/lib/documents/open-question";
import type { Evidence } from "@/lib/documents/page";
import { ModelError } from "@/lib/providers/model-error";
import { sectionsOf } from "@/lib/schema/sections";
import { hasOwnFields } from "@/lib/schema/tasks";
import { toJsonSchema } from "@/lib/schema/to-json-schema";
import { type JsonObject, nest, toPointer, valueAt } from "@/lib/values/json";
import { modelsIn, type StageRequest } from "./environment";
import { describedTargets, finishFields } from "./extract";
import { hasShape, mapPlacedValues } from "./placed-values";
import { type Effort, type Fields, totalEffort } from "./prediction";
import { CONFIDENCE, tracedEvidence } from "./prompting/evidence";

async function inputOf(
  { fitted, part, environment }: StageRequest,
  send: OutsideSettings["send"],
): Promise<JsonObject> {
  const bytes = await readFile(part.file.path);
  const question = questionIn(bytes);
  if (question !== undefined) return { text: question };
  if (send === "text") {
    const { lines } = await environment.compute.transcribe({ part, read: fitted.config.read, form: "plain" });
    return { text: lines.map(({ text }) => text).join("\n") };
  }
  const { fileTypeFromBuffer } = await import("file-type");
  return { file: bytes.toString("base64"), mediaType: (await fileTypeFromBuffer(bytes))?.mime ?? "application/pdf" };
}

/** Values need not stand in the input, which may be a question. Those that do get their place. */
async function extractedFields(request: StageRequest, output: JsonObject, reason: string): Promise<Fields> {
  const { fitted, part, environment } = request;
  const values = describedTargets(fitted.config).map((target) => ({
    target,
    names: target.names,
    value: mapPlacedValues(target, valueAt(output, target.names), ({ value }) => value),
  }));
  const traces = await environment.compute.trace({ part, read: fitted.config.read, values });
  const details = values.flatMap(({ target, value }, index) => {
    const found = tracedEvidence({ target, value, trace: traces[index], by: "model", reason, isInferred: () => true });
    return Object.entries(found).map(([pointer, evidence]) => [toPointer(target.names) + pointer, evidence]);
  });
  return { values: nest(values), details: Object.fromEntries(details) };
}

function sectionFields(output: JsonObject, reason: string): Fields {
  const evidence: Evidence = {
    confidence: CONFIDENCE.unchecked,
    page: null,
    box: null,
    by: "model",
    reasons: [reason],
  };
  const pointers = "class" in output ? ["/class"] : sectionsOf(output).map((_, index) => `/sections/${index}`);
  return { values: output, details: Object.fromEntries(pointers.map((pointer) => [pointer, evidence])) };
}

/** Has a system outside DocTune do the work of every stage. Finishing and assessment still apply to its fields. */
export async function runOutside(
  request: StageRequest,
  { pipeline, send, settings }: OutsideSettings,
): Promise<Fields & Effort> {
  const { config } = request.fitted;
  const { task, fields } = config.schema;
  const { output, confidence, ...effort } = await modelsIn(request.environment).pipeline(pipeline)({
    input: await inputOf(request, send),
    settings: mapValues(settings, ({ value }) => value),
    schema: toJsonSchema(config.schema),
  });
  const fits = {
    extraction: hasShape({ id: "", name: "", kind: "group", fields }, output),
    classification: output.class === null || typeof output.class === "string",
    splitting: Array.isArray(output.sections),
    packet: Array.isArray(output.sections),
  };
  if (!fits[task]) throw new ModelError("bad-answer", `The output of ${pipeline} does not have the schema's shape.`);

  const reason = `Given by ${pipeline}.`;
  const given = hasOwnFields({ task }) ? await extractedFields(request, output, reason) : sectionFields(output, reason);
  const details = mapValues(given.details, (evidence, pointer) => ({
    ...evidence,
    confidence: confidence[pointer] ?? evidence.confidence,
  }));
  if (!hasOwnFields({ task })) return { ...given, details, ...effort };
  const finished = await finishFields(request, describedTargets(config), { ...given, details });
  return { ...finished, ...totalEffort([effort, finished]) };
}
