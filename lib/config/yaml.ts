import { omit } from "es-toolkit";
import { Document, type YAMLMap } from "yaml";
import { idleStages } from "@/lib/schema/tasks";
import { type Config, checkConfig } from "./config";
import { parseYaml } from "./parse-yaml";
import type { Calibration } from "./review-settings";

const documentOf = (value: unknown) => new Document(value, { aliasDuplicateObjects: false, compat: ["merge"] });

export const printYaml = (value: unknown): string => documentOf(value).toString({ lineWidth: 110 });

export const parseConfig = (text: string): Config => checkConfig(parseYaml(text));

/** As the last entry of `learned`. With a line for each number, it would be longer than all the rest of the config. */
function printCalibration(calibration: Calibration): string {
  const document = documentOf({ calibration });
  for (const path of Object.keys(calibration)) {
    for (const part of ["lines", "thresholds"]) (document.getIn(["calibration", path, part]) as YAMLMap).flow = true;
  }
  return document.toString({ lineWidth: 0 }).replace(/^(?=.)/gm, "  ");
}

/** Every default is written out, so that a stored config means the same after a default changes. */
export function printConfig(given: Config): string {
  const { learned, ...settings } = checkConfig(given);
  const { calibration, ...parts } = learned;
  const text = printYaml({ ...omit(settings, idleStages(settings.schema)), learned: parts });
  return calibration ? text + printCalibration(calibration) : text;
}
