import { pick } from "es-toolkit";
import { PLACEHOLDER, type Placeholder, type StageModel } from "@/lib/config/model-settings";
import { modelsIn } from "@/lib/pipeline/environment";
import type { Effort } from "@/lib/pipeline/prediction";
import { type Content, textContent, totalCost, userMessage } from "@/lib/providers/model";
import { ModelError } from "@/lib/providers/model-error";
import { objectIn } from "@/lib/providers/object-in";
import type { JsonObject } from "@/lib/values/json";
import type { ModelTask } from "./show";

type Fillings = Partial<Record<Placeholder, string | Content[]>>;

/** Only the prompt itself is searched for placeholders, so a document that prints one stays text. */
function fill({ prompt, promptCache }: StageModel, fillings: Fillings, closing: string): Content[] {
  const template = prompt.includes("{EXAMPLES}") ? prompt : prompt.replace("{DOCUMENT}", "{EXAMPLES}{DOCUMENT}");
  const content: Content[] = [];
  let cachedUpTo = -1;
  function add(part: Content) {
    const last = content.length - 1 > cachedUpTo ? content.at(-1) : undefined;
    if (part.type === "text" && last?.type === "text") last.text += part.text;
    else if (part.type === "image" || part.text.trim()) content.push({ ...part });
  }
  for (const [index, piece] of template.split(PLACEHOLDER).entries()) {
    // Splitting at a pattern with a group gives text and placeholders' names by turns.
    const isPlaceholder = index % 2 === 1;
    const last = content.at(-1);
    if (isPlaceholder && piece === "DOCUMENT" && promptCache && cachedUpTo < 0 && last?.type === "text") {
      last.cache = true;
      cachedUpTo = content.length - 1;
    }
    const filling = isPlaceholder ? (fillings[piece as Placeholder] ?? "") : piece;
    for (const part of typeof filling === "string" ? [textContent(filling)] : filling) add(part);
  }
  add(textContent(`\n${closing}`));
  return content;
}

export const objectSchema = (properties: JsonObject): JsonObject => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

export type Question<Result> = {
  fillings: Fillings;
  /** Follows the prompt, whatever that says: the form of the answer. */
  closing: string;
  output: JsonObject;
  /** Undefined for an answer that does not have that form. */
  read(answer: JsonObject): Result | undefined;
};

/** As `ask`, but an answer that was cut off comes back without a result, so that less can be asked for. */
export async function tryAsking<Result>(
  task: ModelTask,
  question: Question<Result>,
): Promise<Effort & { result?: Result }> {
  const { settings, environment, part } = task;
  const { message, cutOff, cost, milliseconds } = await modelsIn(environment)
    .get(settings.name)
    .ask({
      ...pick(settings, ["system", "maxTokens", "temperature", "topP", "effort"]),
      messages: [userMessage(fill(settings, question.fillings, question.closing))],
      output: question.output,
      document: part.file.hash,
    });
  if (cutOff) return { cost, milliseconds };
  const answer = objectIn(message.text);
  const result = answer && question.read(answer);
  if (result !== undefined) return { result, cost, milliseconds };
  const wanted = answer ? "in the form that was asked for" : "with valid JSON";
  throw new ModelError(
    "bad-answer",
    `${settings.name} did not answer ${wanted}: ${JSON.stringify(message.text.slice(0, 120))}`,
  );
}

export const cutOffError = ({ name }: StageModel): ModelError =>
  new ModelError("bad-answer", `The answer of ${name} was cut off. Raise maxTokens, or ask for less in one call.`);

/** One call. An answer that is cut off or has the wrong form fails the document: it is never patched up. */
export async function ask<Result>(task: ModelTask, question: Question<Result>): Promise<Effort & { result: Result }> {
  const { result, ...effort } = await tryAsking(task, question);
  if (result === undefined) throw cutOffError(task.settings);
  return { result, ...effort };
}

/** What calls that ran side by side cost, and how long they took together. */
export const sideBySide = (efforts: Effort[]): Effort => ({
  cost: totalCost(efforts.map(({ cost }) => cost)),
  milliseconds: Math.max(0, ...efforts.map(({ milliseconds }) => milliseconds)),
});
