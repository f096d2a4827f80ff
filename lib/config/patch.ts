import { DocTuneError } from "@/lib/errors";
import { isJsonObject } from "@/lib/values/json";
import { type Config, checkConfig, withoutLearned } from "./config";

/** A JSON Merge Patch (RFC 7396): objects merge, null removes a setting, anything else replaces. */
export type ConfigPatch = Record<string, unknown>;

function merged(base: unknown, patch: unknown): unknown {
  if (!isJsonObject(patch)) return patch;
  const entries = new Map<string, unknown>(isJsonObject(base) ? Object.entries(base) : []);
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) entries.delete(name);
    else entries.set(name, merged(entries.get(name), value));
  }
  return Object.fromEntries(entries);
}

/** A checked config with the patch applied. It has to be fitted again before it can run. */
export function patchConfig(config: Config, patch: ConfigPatch): Config {
  for (const fixed of ["version", "schema", "learned"]) {
    if (fixed in patch) throw new DocTuneError("invalid", `A patch cannot change "${fixed}".`);
  }
  return checkConfig(merged(withoutLearned(config), patch));
}

export const fieldPatch = (path: string, settings: ConfigPatch): ConfigPatch => ({
  extract: { fields: { [path]: settings } },
});
