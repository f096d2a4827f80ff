import { mergeWith } from "es-toolkit";
import { parseYaml } from "@/lib/config/parse-yaml";
import { DocTuneError } from "@/lib/errors";
import { isBlank, isJsonObject, type Json, type JsonObject, valueAt } from "@/lib/values/json";
import { upgraded } from "./upgrade";
import { isOff } from "./vocabulary";

/** What a file inherits when it is silent, as far as it matters here. The inherited prompts are not among it. */
const INHERITED: JsonObject = {
  ocr: { backend: "textract", features: [{ name: "LAYOUT" }] },
  classification: { combined: { llm: { model: "us.amazon.nova-2-lite-v1:0" } } },
  extraction: { model: "us.anthropic.claude-sonnet-4-6", confidence: { model: "us.amazon.nova-lite-v1:0" } },
};

/** An accelerator config laid over its defaults. It remembers what was read from it, so that the rest can be listed. */
export class Overlay {
  private readonly settings: JsonObject;
  private readonly taken = new Set<string>();

  /** One file has the classes. Any others are defaults beneath it. */
  constructor(texts: string[]) {
    const files = texts.map(parseYaml).filter(isJsonObject).map(upgraded);
    const hasClasses = (file: JsonObject) => Array.isArray(file.classes) && file.classes.length > 0;
    const main = files.filter(hasClasses);
    if (main.length !== 1) {
      const problem = main.length === 0 ? "No file here lists any “classes”" : "Several of these files list “classes”";
      throw new DocTuneError(
        "invalid",
        `${problem}. Choose one config of the accelerator, with its system defaults if you have them.`,
      );
    }
    // A list replaces the one beneath it, so that a file can turn an inherited OCR feature off.
    const layers = [INHERITED, ...files.filter((file) => !hasClasses(file)), ...main];
    this.settings = layers.reduce(
      (all, layer) => mergeWith(all, structuredClone(layer), (_, own) => (Array.isArray(own) ? own : undefined)),
      {},
    );
  }

  take(path: string): Json | undefined {
    this.taken.add(path);
    const value = valueAt(this.settings, path.split("."));
    return isBlank(value) ? undefined : value;
  }

  text(path: string): string | undefined {
    return this.take(path)?.toString();
  }

  /** The accelerator's numbers are often quoted. */
  number(path: string): number | undefined {
    return toNumber(this.take(path), path);
  }

  /** Unless it is turned off. */
  isOn(path: string): boolean {
    return !isOff(this.take(path));
  }

  /** The settings that have an effect there and were not read here. */
  untaken(value: Json = this.settings, path = ""): string[] {
    if (this.taken.has(path) || isBlank(value) || isOff(value)) return [];
    if (!isJsonObject(value))
      return [typeof value === "object" || String(value).length > 40 ? path : `${path} (${value})`];
    if (isOff(value.enabled) || isOff(value.mode)) return [];
    return Object.entries(value).flatMap(([name, inner]) => this.untaken(inner, path ? `${path}.${name}` : name));
  }
}

export function toNumber(value: Json | undefined, where: string): number | undefined {
  if (isBlank(value)) return undefined;
  if (Number.isFinite(Number(value))) return Number(value);
  throw new DocTuneError("invalid", `${where} should be a number, and is ${JSON.stringify(value)}.`);
}
