import { z } from "zod";
import { DocTuneError, messageOf } from "@/lib/errors";
import type { JsonObject } from "@/lib/values/json";
import {
  type Answer,
  type Content,
  type Message,
  type Model,
  type Sampling,
  type ToolCall,
  type ToolDescription,
  type ToolMessage,
  textContent,
  userMessage,
} from "./model";
import { callsForPause, isFault } from "./model-error";

export type Tool<Input extends z.ZodType = z.ZodType> = {
  name: string;
  description: string;
  input: Input;
  /** The message of a `DocTuneError` goes back to the model. Any other error ends the loop. */
  run(input: z.output<Input>): Promise<string | Content[]> | string | Content[];
};

export const defineTool = <Input extends z.ZodType>(tool: Tool<Input>): Tool => tool;

export function describeTool({ name, description, input }: Tool): ToolDescription {
  const { $schema: _, ...parameters } = z.toJSONSchema(input, { io: "input" });
  return { name, description, parameters: parameters as JsonObject };
}

export type LoopEvent =
  | { type: "answer"; answer: Answer }
  | { type: "tool-call"; call: ToolCall }
  | { type: "tool-result"; call: ToolCall; result: ToolMessage };

function argumentsOf(tool: Tool, call: ToolCall): unknown {
  try {
    return tool.input.parse(JSON.parse(call.arguments || "{}"));
  } catch (error) {
    const problem = error instanceof z.ZodError ? z.prettifyError(error) : `They are not JSON: ${messageOf(error)}`;
    throw new DocTuneError("invalid", `The arguments do not fit ${tool.name}. ${problem}`);
  }
}

export async function callTool(tools: Tool[], call: ToolCall): Promise<ToolMessage> {
  const reply = (result: string | Content[], failed: boolean): ToolMessage => {
    const content = typeof result === "string" ? [textContent(result || "Done.")] : result;
    return { role: "tool", callId: call.id, content, failed };
  };
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) return reply(`There is no tool ${call.name}. Use: ${tools.map(({ name }) => name).join(", ")}.`, true);
  try {
    return reply(await tool.run(argumentsOf(tool, call)), false);
  } catch (error) {
    if (!(error instanceof DocTuneError) || callsForPause(error) || isFault(error, "spend-limit")) throw error;
    return reply(error.message, true);
  }
}

export type LoopState = {
  messages: Message[];
  turn: number;
  /** The last answer, whose usage tells how full the context is. */
  last?: Answer;
  /** The call is being made again because it did not fit. */
  overflowed: boolean;
};

/** `answered`: the model called no tool. `done`: `isDone` said so. `turns`: the ceiling was reached. */
export type LoopEnd = { messages: Message[]; text: string; reason: "answered" | "done" | "turns" };

const CUT_OFF = "Your last answer was cut off at the output limit. Say it again more briefly.";

/** Lets a model work with tools until it answers in words. The ceiling on spend is the model's own budget. */
export async function runToolLoop(options: {
  model: Model;
  system: string;
  messages: Message[];
  tools: Tool[];
  maxTurns: number;
  sampling?: Sampling;
  /** Gives the conversation to go on with: the place to compact it or to add to it. */
  beforeCall?: (state: LoopState) => Promise<Message[]> | Message[];
  /** Asked once the tools of each turn have run. */
  isDone?: () => Promise<boolean> | boolean;
  onEvent?: (event: LoopEvent) => unknown;
  signal?: AbortSignal;
}): Promise<LoopEnd> {
  const { model, system, tools, maxTurns, sampling, beforeCall, isDone, onEvent, signal } = options;
  const descriptions = tools.map(describeTool);
  let messages = options.messages;
  let last: Answer | undefined;

  async function ask(turn: number, overflowed = false): Promise<Answer> {
    messages = (await beforeCall?.({ messages, turn, last, overflowed })) ?? messages;
    try {
      return await model.ask({ ...sampling, system, messages, tools: descriptions, signal });
    } catch (error) {
      if (overflowed || !beforeCall || !isFault(error, "overflow")) throw error;
      return ask(turn, true);
    }
  }

  for (let turn = 0; turn < maxTurns; turn++) {
    last = await ask(turn);
    await onEvent?.({ type: "answer", answer: last });
    if (last.cutOff) {
      // Half a turn cannot be replayed, and its tool calls may lack their ends.
      messages = [...messages, userMessage(CUT_OFF)];
      continue;
    }
    const { text, toolCalls } = last.message;
    if (text || toolCalls.length > 0) messages = [...messages, last.message];
    if (toolCalls.length === 0) return { messages, text, reason: "answered" };
    for (const call of toolCalls) {
      signal?.throwIfAborted();
      await onEvent?.({ type: "tool-call", call });
      const result = await callTool(tools, call);
      messages = [...messages, result];
      await onEvent?.({ type: "tool-result", call, result });
    }
    if (await isDone?.()) return { messages, text, reason: "done" };
  }
  return { messages, text: last?.message.text ?? "", reason: "turns" };
}
