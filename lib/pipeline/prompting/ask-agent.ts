import { askDocument } from "@/lib/assistant/ask-document";
import { pageList } from "@/lib/assistant/describe";
import { passingMemory } from "@/lib/assistant/memory";
import { settingsFor } from "@/lib/config/extract-settings";
import type { ExtractModel } from "@/lib/config/model-settings";
import type { Found } from "@/lib/learning/found";
import { modelsIn } from "@/lib/pipeline/environment";
import type { Effort } from "@/lib/pipeline/prediction";
import { ModelError } from "@/lib/providers/model-error";
import { objectIn } from "@/lib/providers/object-in";
import type { Target } from "@/lib/schema/targets";
import { nest } from "@/lib/values/json";
import { sideBySide } from "./ask";
import { tracedEvidence } from "./evidence";
import { askedFields, describeFields, readAnswer } from "./field-question";
import { linesIn, type ModelTask, wholeView } from "./show";

async function askForOne(task: ModelTask<ExtractModel>, target: Target): Promise<Effort & { found: Found }> {
  const { fitted, environment, part, settings, transcript } = task;
  const { extract, read } = fitted.config;
  const { compute, agent } = environment;
  if (!agent) throw new ModelError("not-set-up", "The agentic method cannot be used here.");
  const models = modelsIn(environment);
  const scope = part.pages ? ` on page ${pageList(part.pages)} alone` : "";
  const reply = await askDocument({
    file: part.file,
    pages: (await compute.inspect(part.file)).pages,
    compute,
    memory: (await agent.memoryOf?.(part.file)) ?? passingMemory(),
    query: `Find this${scope}. If it is a question, answer it.\n${describeFields(askedFields([target], extract))}\nThe text of your answer is one JSON object with that one field, and nothing else.`,
    skill: target.field.kind === "list" ? "enumeration" : "inspection",
    skillsFolder: agent.skillsFolder,
    model: models.get(settingsFor(extract, target.path).model ?? settings.name),
    embedder: models.embedder,
  });
  const given = reply.kind === "not-answerable" ? nest([{ names: target.names, value: null }]) : objectIn(reply.text);
  const answered = given && readAnswer(given, [target], extract)?.[0];
  if (!answered)
    throw new ModelError(
      "bad-answer",
      `The document agent gave no value for ${target.path}: ${reply.text.slice(0, 120)}`,
    );

  const { value } = answered;
  const [trace] = await compute.trace({
    part,
    read,
    values: [{ target, value, own: linesIn(transcript, wholeView(transcript)) }],
  });
  const details = tracedEvidence({
    target,
    value,
    trace,
    by: "model",
    reason: "Found by the document agent.",
    isInferred: () => true,
  });
  const [cited] = reply.citations;
  if (cited && !details[""].box) Object.assign(details[""], { page: cited.page, box: cited.box });
  return { found: { value, details }, cost: reply.cost, milliseconds: reply.modelMilliseconds };
}

/** Sends the document agent after each target on its own. */
export async function askAgent(task: ModelTask<ExtractModel>, targets: Target[]): Promise<Effort & { found: Found[] }> {
  const done = await Promise.all(targets.map((target) => askForOne(task, target)));
  return { ...sideBySide(done), found: done.map(({ found }) => found) };
}
