import { sumBy } from "es-toolkit";
import type { Config } from "@/lib/config/config";
import { settingsFor } from "@/lib/config/extract-settings";
import type { Field } from "@/lib/schema/schema";
import { type Target, targetsOf } from "@/lib/schema/targets";
import { type Json, type JsonObject, toPointer } from "@/lib/values/json";
import type { Part } from "./compute";
import type { Environment } from "./environment";
import type { FittedConfig } from "./learned-file";
import type { StageResult } from "./prediction";

/** The config's targets, each with the description that the config gives it. */
export function describedTargets(config: Config): Target[] {
  return targetsOf(config.schema).map((target) => {
    const { description = target.field.description } = settingsFor(config.extract, target.path);
    return { ...target, field: { ...target.field, description } };
  });
}

function nested(fields: Field[], byId: Map<string, Json>): JsonObject {
  return Object.fromEntries(
    fields.map((field) => [
      field.name,
      field.kind === "group" ? nested(field.fields, byId) : (byId.get(field.id) ?? null),
    ]),
  );
}

/** Reads the fields of a document, or of one section of the named class. */
export async function extract(options: {
  fitted: FittedConfig;
  part: Part;
  className?: string;
  environment: Environment;
}): Promise<StageResult> {
  const { fitted, part, className, environment } = options;
  const { config, files } = fitted;
  const targets = describedTargets(config).filter((target) => target.className === className);
  const { outline, found } = await environment.compute.findTargets({
    part,
    read: config.read,
    targets: targets.map((target) => {
      const isLearned = settingsFor(config.extract, target.path).method !== "names";
      return { target, learned: isLearned ? files.get(config.learned.fields[target.path]?.file) : undefined };
    }),
  });

  const { fields } = config.schema.classes.find(({ name }) => name === className) ?? config.schema;
  const details = targets.flatMap(({ names }, index) =>
    Object.entries(found[index].details).map(([pointer, evidence]) => [toPointer(names) + pointer, evidence] as const),
  );
  return {
    values: nested(fields, new Map(targets.map(({ field }, index) => [field.id, found[index].value]))),
    details: Object.fromEntries(details),
    pages: outline.pages,
    cost: 0,
    milliseconds: outline.milliseconds + sumBy(found, (result) => result.milliseconds),
  };
}
