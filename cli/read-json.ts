import { readFile } from "node:fs/promises";
import { DocTuneError } from "@/lib/errors";
import type { JsonObject } from "@/lib/values/json";
import { parseJsonObject } from "@/lib/values/parse-json";
import { isFolder } from "./is-folder";

export async function readJson(path: string): Promise<JsonObject> {
  if (await isFolder(path)) throw new DocTuneError("invalid", `${path} is a folder, not a JSON file.`);
  return parseJsonObject(await readFile(path), path);
}
