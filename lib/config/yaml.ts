import { omit } from "es-toolkit";
import { stringify } from "yaml";
import type { Schema } from "@/lib/schema/schema";
import { type Config, checkConfig } from "./config";
import { parseYaml } from "./parse-yaml";

export const printYaml = (value: unknown): string =>
  stringify(value, { aliasDuplicateObjects: false, lineWidth: 110, compat: ["merge"] });

export const parseConfig = (text: string): Config => checkConfig(parseYaml(text));

const IDLE_STAGES: Record<Schema["task"], (keyof Config)[]> = {
  extraction: ["split", "classify"],
  classification: ["split", "extract"],
  splitting: ["extract"],
  packet: [],
};

/** Every default is written out, so that a stored config means the same after a default changes. */
export const printConfig = (config: Config): string =>
  printYaml(omit(checkConfig(config), IDLE_STAGES[config.schema.task]));
