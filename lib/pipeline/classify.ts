import type { Evidence } from "@/lib/documents/page";
import type { StageRequest } from "./environment";
import { classByPattern } from "./match-patterns";
import type { Effort } from "./prediction";
import { classifyByModel, describedClasses } from "./prompting/classify-by-model";
import { openModelTask } from "./prompting/show";

export type ClassResult = Effort & { values: { class: string | null }; details: { "/class": Evidence } };

async function classByMethod(request: StageRequest): Promise<Effort & { name: string | null; evidence: Evidence }> {
  const { config, files } = request.fitted;
  const { method, model } = config.classify;
  if (method === "model" && model) return classifyByModel(await openModelTask(request, model));
  const found = await request.environment.compute.classify({
    part: request.part,
    read: config.read,
    classes: describedClasses(config),
    settings: config.classify,
    learned: method === "learned" ? files.get(config.learned.classify?.file ?? "") : undefined,
  });
  return { ...found, cost: 0 };
}

/** Names the class of a document or of one section. Null is "none of these". */
export async function classify(request: StageRequest): Promise<ClassResult> {
  const matched = await classByPattern(request);
  const { name, evidence, ...effort } = matched
    ? { ...matched, cost: 0, milliseconds: 0 }
    : await classByMethod(request);
  return { values: { class: name }, details: { "/class": evidence }, ...effort };
}
