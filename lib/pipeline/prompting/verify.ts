import { consulting } from "@/lib/assistant/consult";
import { settle, VERDICTS, type Verdict } from "@/lib/assistant/settle";
import type { ExtractModel } from "@/lib/config/model-settings";
import type { Found } from "@/lib/learning/found";
import { modelsIn } from "@/lib/pipeline/environment";
import { type Effort, totalEffort, withReason } from "@/lib/pipeline/prediction";
import { createMeter } from "@/lib/providers/metered";
import type { Target } from "@/lib/schema/targets";
import { sideBySide } from "./ask";
import { askFields } from "./ask-fields";
import { CONFIDENCE } from "./evidence";
import { type ModelTask, show, wholeView } from "./show";

function withVerdict({ value, details }: Found, verdict: Verdict): Found {
  const judged = Object.entries(details).map(([pointer, evidence]) => {
    const confidence = verdict === "agreed" && !evidence.flags?.length ? CONFIDENCE.agreed : evidence.confidence;
    const doubt = verdict === "unsettled" && { confidence: CONFIDENCE.notPrinted, flags: [VERDICTS.unsettled] };
    return [pointer, { ...withReason(evidence, VERDICTS[verdict]), confidence, ...doubt }];
  });
  return { value, details: Object.fromEntries(judged) };
}

/** Reads targets from the images and again from the text, and settles conflicts against the images. */
export async function verifyFields(
  task: ModelTask<ExtractModel>,
  targets: Target[],
): Promise<Effort & { found: Found[] }> {
  const { settings, environment, part, transcript } = task;
  const asks = targets.map((target) => ({ target }));
  const [seen, read] = await Promise.all(
    (["image", "text"] as const).map((input) => askFields({ ...task, settings: { ...settings, input } }, asks)),
  );
  const readings = targets.map(({ path, field }, at) => ({
    name: field.description ? `${path} (${field.description})` : path,
    image: seen.answers[at].value,
    text: read.answers[at].value,
  }));
  const meter = createMeter();
  const model = meter.watch(modelsIn(environment).get(settings.name));
  const verdicts = await settle(consulting(model, part.file.hash), readings, () =>
    show(task, wholeView(transcript), "image"),
  );
  return {
    ...totalEffort([sideBySide([seen, read]), await meter.total()]),
    found: verdicts.map((verdict, at) => withVerdict((verdict === "image" ? seen : read).answers[at], verdict)),
  };
}
