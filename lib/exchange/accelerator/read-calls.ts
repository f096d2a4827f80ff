import { isUndefined, omitBy } from "es-toolkit";
import type { Placeholder } from "@/lib/config/model-settings";
import type { Overlay } from "./overlay";
import { readPrompt } from "./read-prompt";
import { CALLS, isOff } from "./vocabulary";

const PLACEHOLDERS = {
  extraction: { required: ["FIELDS"], optional: ["EXAMPLES", "CLASS"] },
  classification: { required: ["CLASSES"], optional: ["EXAMPLES"] },
  splitting: { required: [], optional: ["CLASSES", "EXAMPLES"] },
  assessment: { required: ["VALUES"], optional: ["FIELDS", "CLASS"] },
} satisfies Record<string, Record<"required" | "optional", Placeholder[]>>;

const EFFORTS = ["low", "medium", "high"];

export const defined = <Value extends object>(value: Value) => omitBy(value, isUndefined);

type Context = {
  overlay: Overlay;
  /** Our model for each of theirs. */
  models: Record<string, string>;
  /** How every call is shown a page. */
  page: object;
  leaveOut(what: string, where: string): void;
};

/** Reads the accelerator's calls to a model as the model settings of our stages, and notes which models they name. */
export function callReader({ overlay, models, page, leaveOut }: Context) {
  const theirModels = new Set<string>();

  /** Where the settings say what a call is shown, they overrule its prompt. */
  function inputOf(settings: string, byPrompt: string): string {
    const shows = (flag: string, without: string) => {
      const given = overlay.take(`${settings}.modality.${flag}`);
      return given === undefined ? byPrompt !== without : !isOff(given);
    };
    const [text, images] = [shows("text", "image"), shows("images", "text")];
    return images ? (text ? "both" : "image") : "text";
  }

  /** `settings` and `prompts` are paths in their config. Undefined when no model of ours was chosen for the call. */
  function modelOf(stage: keyof typeof PLACEHOLDERS, settings: string, prompts = settings) {
    const theirs = String(overlay.take(`${settings}.model`) ?? overlay.take(`${CALLS.combined}.llm.model`));
    theirModels.add(theirs);
    const name = Object.hasOwn(models, theirs) && models[theirs];
    if (!name) {
      for (const path of [settings, prompts]) overlay.take(path);
      leaveOut("No model was chosen, so DocTune's learner does this stage and its prompts are not used", stage);
      return undefined;
    }
    const [system, task] = [overlay.text(`${prompts}.system_prompt`), overlay.text(`${prompts}.task_prompt`)];
    if (!system || !task)
      leaveOut("A prompt is inherited from system defaults that were not given, so DocTune's own stands in", stage);
    const prompt = task ? readPrompt(task, PLACEHOLDERS[stage], (what) => leaveOut(what, stage)) : undefined;
    const effort = overlay.text(`${settings}.reasoning_effort`);
    if (effort && !EFFORTS.includes(effort)) leaveOut(`The reasoning effort ${effort} has no counterpart`, stage);
    return defined({
      name,
      system,
      ...page,
      ...prompt,
      input: inputOf(settings, prompt?.input ?? "both"),
      temperature: overlay.number(`${settings}.temperature`),
      topP: overlay.number(`${settings}.top_p`) || undefined,
      maxTokens: overlay.number(`${settings}.max_tokens`),
      effort: EFFORTS.find((known) => known === effort),
    });
  }

  return { modelOf, theirModels };
}
