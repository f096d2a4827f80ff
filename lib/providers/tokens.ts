import { sumBy } from "es-toolkit";
import type { Image, ModelRequest } from "./model";
import { contentShown, textIn } from "./model";

export type Prompt = Pick<ModelRequest, "system" | "messages" | "tools" | "output">;

export const BYTES_A_TOKEN = 4;
const PIXELS_A_TOKEN = 750;

function partsOf({ system = "", messages, tools, output }: Prompt) {
  const texts = [system, JSON.stringify(tools) ?? "", JSON.stringify(output) ?? ""];
  const images: Image[] = [];
  for (const message of messages) {
    if (message.role === "assistant") texts.push(message.text, ...message.toolCalls.map((call) => call.arguments));
  }
  for (const part of contentShown(messages)) {
    if (part.type === "text") texts.push(part.text);
    else images.push(part);
  }
  return { bytes: sumBy(texts, (text) => Buffer.byteLength(text)), images };
}

const imageTokens = ({ width, height }: Image) => Math.ceil((width * height) / PIXELS_A_TOKEN);

/** A fair guess at a prompt's size, for any model. */
export function estimateTokens(prompt: Prompt): number {
  const { bytes, images } = partsOf(prompt);
  return Math.ceil(bytes / BYTES_A_TOKEN) + sumBy(images, imageTokens);
}

/** What providers add around a prompt: instructions for tools and output, and the framing of each message. */
const FRAMING = { prompt: 1000, message: 20 };
/** Providers scale images down to a few thousand tokens. OpenAI's gpt-4o-mini alone bills 33 times its family's count. */
const mostForAnImage = (model: string) => (model.includes("gpt-4o-mini") ? 50_000 : 6000);

/** No token is shorter than a byte. Reasoning that is sent back is billed as input. */
function mostByBytes(prompt: Prompt, model: string): number {
  const { bytes, images } = partsOf(prompt);
  const replayed = sumBy(prompt.messages, (message) =>
    message.role === "assistant" ? Buffer.byteLength(JSON.stringify(message.original) ?? "") : 0,
  );
  const framing = FRAMING.prompt + FRAMING.message * prompt.messages.length;
  return bytes + replayed + framing + sumBy(images, (image) => Math.max(mostForAnImage(model), imageTokens(image)));
}

/** The start of a prompt that the server has counted before: so many messages, with or without today's system prompt and tools. */
export type Counted = { messages: number; tokens: number; withSetup: boolean };

/** A bound on a prompt's size: the server's own count as far as that goes, and a token a byte for the rest. */
export function mostTokens(prompt: Prompt, model: string, counted?: Counted): number {
  if (!counted) return mostByBytes(prompt, model);
  const setup = counted.withSetup ? { output: prompt.output } : prompt;
  return counted.tokens + mostByBytes({ ...setup, messages: prompt.messages.slice(counted.messages) }, model);
}

/** A bound from below: no token is longer than a word. */
export function leastTokens({ system = "", messages, tools = [] }: Prompt): number {
  const turns = messages.map((message) => (message.role === "assistant" ? message.text : textIn(message.content)));
  const texts = [system, ...tools.map(({ description }) => description), ...turns];
  return sumBy(texts, (text) => text.match(/\S+/g)?.length ?? 0);
}
