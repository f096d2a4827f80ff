import { isEqual } from "es-toolkit";
import { isJsonObject, type Json, valueAt } from "@/lib/values/json";
import type { Config } from "./config";

/** One setting that differs. It is undefined on the side that does not have it. */
export type ConfigChange = { path: string[]; before: Json | undefined; after: Json | undefined };

function changes(before: Json | undefined, after: Json | undefined, path: string[]): ConfigChange[] {
  if (isEqual(before, after)) return [];
  const sides = [before ?? {}, after ?? {}];
  if (!sides.every(isJsonObject)) return [{ path, before, after }];
  return [...new Set(sides.flatMap(Object.keys))].flatMap((name) =>
    changes(valueAt(before, [name]), valueAt(after, [name]), [...path, name]),
  );
}

export const diffConfigs = (before: Config, after: Config): ConfigChange[] =>
  changes(before as Json, after as Json, []);
