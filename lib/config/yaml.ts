import { omit } from "es-toolkit";
import { Document, isMap } from "yaml";
import { idleStages } from "@/lib/schema/tasks";
import { type Config, checkConfig } from "./config";
import { parseYaml } from "./parse-yaml";

const documentOf = (value: unknown) => new Document(value, { aliasDuplicateObjects: false, compat: ["merge"] });
const LAYOUT = { lineWidth: 110 };

export const printYaml = (value: unknown): string => documentOf(value).toString(LAYOUT);

export const parseConfig = (text: string): Config => checkConfig(parseYaml(text));

/** Every default is written out, so that a stored config means the same after a default changes. */
export function printConfig(config: Config): string {
  const document = documentOf(omit(checkConfig(config), idleStages(config.schema)));
  // With each number on a line of its own, the calibration would be longer than all the rest.
  for (const path of Object.keys(config.learned.calibration ?? {})) {
    const field = document.getIn(["learned", "calibration", path]);
    if (isMap(field)) field.flow = true;
  }
  return document.toString(LAYOUT);
}
