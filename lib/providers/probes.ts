import { randomInt, randomUUID } from "node:crypto";
import { z } from "zod";
import { formatCount, formatDuration } from "@/lib/format";
import { type Image, type Model, textContent, userMessage } from "./model";
import { objectIn } from "./object-in";
import { defineTool, runToolLoop } from "./tool-loop";

/** `limited`: DocTune works with it, at some loss. */
export type Finding = { outcome: "works" | "limited" | "fails"; message: string };

/** One thing that a run needs of a model. A probe that throws has failed, or is only `limited` if it `isOptional`. */
export type Probe = { name: string; isOptional?: boolean; run(model: Model): Promise<Finding> };

/** Room for a reasoning model to think. */
const sampling = { maxTokens: 2048 };

const works = (message: string): Finding => ({ outcome: "works", message });
const limited = (message: string): Finding => ({ outcome: "limited", message });

async function answers(model: Model): Promise<Finding> {
  const { milliseconds } = await model.ask({ ...sampling, messages: [userMessage("Answer with the word ready.")] });
  return works(`Answered in ${formatDuration(milliseconds)}.`);
}

async function usesTools(model: Model): Promise<Finding> {
  const code = String(randomInt(100_000, 1_000_000));
  const tool = defineTool({
    name: "read_code",
    description: "Gives the code that is printed on a page.",
    input: z.object({ page: z.int() }),
    run: () => `The code is ${code}.`,
  });
  const messages = [userMessage("Read the code on page 1, and tell it to me.")];
  const end = await runToolLoop({ model, system: "Use the tool.", messages, tools: [tool], maxTurns: 3, sampling });
  if (end.text.replace(/\D/g, "").includes(code)) return works("Called a tool, and used its result in the next turn.");
  const lack = end.messages.some(({ role }) => role === "tool") ? "did not use its tool's result" : "called no tool";
  return { outcome: "fails", message: `It ${lack}, so it cannot drive a run or answer questions.` };
}

/** The question does not mention the form, so only a server that enforces the schema gives it. */
async function keepsToSchema(model: Model): Promise<Finding> {
  const properties = { sum: { type: "number" }, remark: { type: ["string", "null"] } };
  const output = { type: "object", properties, required: ["sum", "remark"], additionalProperties: false };
  const { message, without } = await model.ask({ ...sampling, messages: [userMessage("What is 2 plus 3?")], output });
  const form = z.strictObject({ sum: z.number(), remark: z.string().nullable() });
  const checked = "Answers are still checked, and a document fails if its answer has another form.";
  if (without?.includes("schema")) return limited(`It takes no schema, so the form is asked for in words. ${checked}`);
  return form.safeParse(objectIn(message.text)).success
    ? works("Kept to it.")
    : limited(`It ignored the schema. ${checked}`);
}

export async function yellowSquare(): Promise<Image> {
  const { default: sharp } = await import("sharp");
  const size = { width: 256, height: 256 };
  const bytes = await sharp({ create: { ...size, channels: 3, background: "yellow" } })
    .jpeg()
    .toBuffer();
  return { type: "image", mediaType: "image/jpeg", bytes, ...size };
}

async function seesImages(model: Model): Promise<Finding> {
  const question = textContent("Name the colour of this image, in one English word.");
  const { message } = await model.ask({ ...sampling, messages: [userMessage([await yellowSquare(), question])] });
  return /yellow/i.test(message.text) ? works("Saw it.") : limited("It did not see the image. Show it only text.");
}

/** Longer than the least that any provider caches, and than the context that Ollama starts with. */
const LONG_TEXT = "This line is the same in both calls, so that it can be cached. ".repeat(400);

async function caches(model: Model): Promise<Finding> {
  const start = { ...textContent(`${randomUUID()} ${LONG_TEXT}`), cache: true };
  const ask = (word: string) =>
    model.ask({ ...sampling, messages: [userMessage([start, textContent(`Answer with the word ${word}.`)])] });
  await ask("one");
  const { usage } = await ask("two");
  if (usage.cacheRead === 0)
    return limited("Nothing was read from a cache. Long prompts may cost their full price each time.");
  return works(`The second call read ${formatCount(usage.cacheRead, "token")} from the cache.`);
}

/** The others are tried only if the first works. */
export const PROBES: Probe[] = [
  { name: "Answer", run: answers },
  { name: "Tools", run: usesTools },
  { name: "Strict schema", run: keepsToSchema },
  { name: "Image", run: seesImages, isOptional: true },
  { name: "Caching", run: caches, isOptional: true },
];
