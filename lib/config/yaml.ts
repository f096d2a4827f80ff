import { omit } from "es-toolkit";
import { stringify } from "yaml";
import { idleStages } from "@/lib/schema/tasks";
import { type Config, checkConfig } from "./config";
import { parseYaml } from "./parse-yaml";

export const printYaml = (value: unknown): string =>
  stringify(value, { aliasDuplicateObjects: false, lineWidth: 110, compat: ["merge"] });

export const parseConfig = (text: string): Config => checkConfig(parseYaml(text));

/** Every default is written out, so that a stored config means the same after a default changes. */
export const printConfig = (config: Config): string => printYaml(omit(checkConfig(config), idleStages(config.schema)));
