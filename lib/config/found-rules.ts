import { mapValues, omit } from "es-toolkit";
import { hashBytes } from "@/lib/hash";
import type { FinishField } from "./finish-settings";
import type { Settings } from "./settings";

/** It starts with a letter, so that YAML never takes it for a number. */
export const checksumOf = (formula: string): string => `r${hashBytes(formula).slice(0, 6)}`;

/** Whether the formula is DocTune's to find, as against one that a person or an agent wrote or edited. */
export const isFound = ({ found, compute }: FinishField): boolean =>
  found === true || (compute !== undefined && found === checksumOf(compute));

export const withoutFormula = (own: FinishField): FinishField => ({
  ...omit(own, ["compute", "dayOrder", "reliability"]),
  found: true,
});

/** The config with a request for a rule in place of each rule that was found. Like all that is learned, they may quote labels. */
export function withoutFoundRules(config: Settings): Settings {
  if (!config.finish) return config;
  const fields = mapValues(config.finish.fields, (own) => (isFound(own) ? withoutFormula(own) : own));
  return { ...config, finish: { ...config.finish, fields } };
}
