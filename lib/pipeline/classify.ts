import type { Evidence } from "@/lib/documents/page";
import type { Part } from "./compute";
import type { Environment } from "./environment";
import type { FittedConfig } from "./learned-file";
import type { Effort } from "./prediction";

export type ClassResult = Effort & { values: { class: string | null }; details: { "/class": Evidence } };

/** Names the class of a document or of one section. Null is "none of these". */
export async function classify(options: {
  fitted: FittedConfig;
  part: Part;
  environment: Environment;
}): Promise<ClassResult> {
  const { config, files } = options.fitted;
  const { name, evidence, milliseconds } = await options.environment.compute.classify({
    part: options.part,
    read: config.read,
    classes: config.schema.classes,
    settings: config.classify,
    learned: config.classify.method === "learned" ? files.get(config.learned.classify?.file ?? "") : undefined,
  });
  return { values: { class: name }, details: { "/class": evidence }, cost: 0, milliseconds };
}
