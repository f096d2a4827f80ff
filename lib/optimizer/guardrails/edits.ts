import { once, sumBy } from "es-toolkit";
import { z } from "zod";
import { type Config, configSchema, withoutLearned } from "@/lib/config/config";
import { type ConfigChange, diffConfigs } from "@/lib/config/diff";
import { asksModel, settingsFor } from "@/lib/config/extract-settings";
import { isFound, withoutFoundRules } from "@/lib/config/found-rules";
import { METHODS } from "@/lib/config/methods";
import { modelsNamed } from "@/lib/config/models-named";
import { type Brief, EDITABLE_PARTS, type EditablePart } from "@/lib/optimizer/brief";
import type { LabelledDocument } from "@/lib/optimizer/measure";
import { addsDefault } from "@/lib/optimizer/settings-reference";
import { targetsOf } from "@/lib/schema/targets";
import { isBlank, type Json } from "@/lib/values/json";
import { pastedValueFinder, textsIn } from "./pasted-values";

const PROMPT_SETTINGS = new Set(["description", "system", "prompt", "examples", "encoding"]);
const RULE_SETTINGS = new Set(["finish", "pattern", "writeMatch", "candidates", "exclude", "whenChanges"]);
const MODEL_SETTINGS = new Set(["model", "assess", "cascade", "outside", "below", "call"]);

/** A path without the name of the field or class that it concerns, which could be any word. */
const settingNames = (path: string[]) =>
  path.filter((_, index) => !["fields", "classes", "settings"].includes(path[index - 1]));

const methodsOf = (stage: string): Record<string, { asksModel?: true }> => METHODS[stage as keyof typeof METHODS] ?? {};

function partOf({ path, before, after }: ConfigChange): EditablePart {
  const names = settingNames(path);
  if (names[0] === "read") return "reading";
  if (names.some((name) => PROMPT_SETTINGS.has(name))) return "prompts";
  if (names.some((name) => RULE_SETTINGS.has(name))) return "rules";
  const switchesModel =
    names.at(-1) === "method" && [before, after].some((method) => methodsOf(names[0])[String(method)]?.asksModel);
  return switchesModel || names.some((name) => MODEL_SETTINGS.has(name)) ? "models" : "learning";
}

/** Whether an edit writes a rule by hand. Taking one out does not, nor does asking for one to be found in each fold. */
export function writesRule(before: Config, after: Config): boolean {
  const isRefound = ({ path: [section, , field, setting] }: ConfigChange) =>
    section === "finish" && setting !== "format" && isFound(after.finish?.fields[field] ?? {});
  return diffConfigs(withoutLearned(before), withoutLearned(after)).some(
    (change) => partOf(change) === "rules" && !isBlank(change.after) && !addsDefault(change) && !isRefound(change),
  );
}

/** A field's method where it changes to or from one that asks a model, even if only by no longer being inherited. */
function switchedMethods(start: Config, config: Config): ConfigChange[] {
  return targetsOf(config.schema).flatMap(({ path }) => {
    const [before, after] = [start, config].map(({ extract }) => settingsFor(extract, path).method);
    const isSwitched = before !== after && (asksModel(before) || asksModel(after));
    return isSwitched ? { path: ["extract", "fields", path, "method"], before, after } : [];
  });
}

/** What a config says in its own words: no schema, and nothing that was learned. */
function choicesOf(config: Config): Json {
  const { schema: _, ...choices } = withoutFoundRules(withoutLearned(config));
  return choices as Json;
}

const lengthOf = (config: Config) => sumBy(textsIn(choicesOf(config)), (text) => text.length);

/** The names of settings, their choices and their defaults, which a label may happen to equal. */
const settingWords = once(() => JSON.stringify(z.toJSONSchema(configSchema, { io: "input" })));

/** The first model that a config calls and a brief does not allow, as a reason to refuse it. */
export function modelRefusal(brief: Brief, config: Config): string | undefined {
  const model = modelsNamed(config).find((name) => !brief.models.includes(name));
  if (model === undefined) return undefined;
  return `The brief does not allow the model ${model} in the pipeline. It allows ${brief.models.join(", ") || "none"}.`;
}

/** Which outside pipeline gets the documents, and the bounds of its settings, are for its owner to say. */
const redefinesOutside = ({ path, before, after }: ConfigChange) =>
  path[0] === "outside" && !(path.length === 4 && path[3] === "value" && before !== undefined && after !== undefined);

/** Makes the check that every edit passes before it is measured. It gives the reason to refuse one, if there is one. */
export function editGuard(run: { brief: Brief; start: Config; documents: LabelledDocument[] }) {
  const { brief, start, documents } = run;
  const findPasted = once(() =>
    pastedValueFinder(
      documents.map(({ truth }) => truth),
      [
        JSON.stringify(withoutLearned(start)),
        ...textsIn(choicesOf(start)),
        brief.notes,
        brief.principles,
        settingWords(),
      ].join("\n"),
    ),
  );

  return (config: Config): string | undefined => {
    // A found rule is found again in each fold, so the labels that it quotes cannot raise the score.
    const changes = diffConfigs(withoutFoundRules(withoutLearned(start)), withoutFoundRules(withoutLearned(config)));
    if (changes.some(redefinesOutside))
      return "Of an outside pipeline, a run may change only the value of each setting.";
    const closed = [...changes, ...switchedMethods(start, config)].find(
      (change) => !brief.editable.includes(partOf(change)) && !addsDefault(change),
    );
    if (closed) {
      const open = brief.editable.map((part) => EDITABLE_PARTS[part].toLowerCase()).join("; ") || "nothing";
      return `The brief does not allow changes to ${closed.path.join(".")}. It allows: ${open}.`;
    }

    const growth = lengthOf(config) - lengthOf(start);
    if (growth > brief.promptGrowth) {
      return `Prompts and rules would be ${growth} characters longer than at the start, and the brief allows ${brief.promptGrowth}. Replace or shorten text instead of adding to it.`;
    }

    for (const { path, after } of changes) {
      const pasted = findPasted()(
        [...path, ...(typeof after === "number" ? [] : textsIn(after, { keys: true }))].join("\n"),
      );
      if (pasted) {
        return `${path.join(".")} contains ${JSON.stringify(pasted)}, a labelled value of the tuning set. That would raise the tuning score and help no new document. Say where such values stand or what they look like, make up an example, or declare a document as an example.`;
      }
    }
    return modelRefusal(brief, config);
  };
}
