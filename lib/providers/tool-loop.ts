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

export function describeTool({ name, description, input }: Omit<Tool, "run">): ToolDescription {
  const { $schema: _, ...parameters } = z.toJSONSchema(input, { io: "input" });
  return { name, description, parameters: parameters as JsonObject };
}

export type LoopEvent =
  | { type: "answer"; answer: Answer }
  /** Each message that the loop adds to the conversation. */
  | { type: "message"; message: Message }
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

function unansweredCalls(messages: Message[]): ToolCall[] {
  const at = messages.findLastIndex(({ role }) => role !== "tool");
  const turn = messages[at];
  return turn?.role === "assistant" ? turn.toolCalls.slice(messages.length - 1 - at) : [];
}

/**
 * Lets a model work with tools until it answers in words. A conversation that was interrupted among its tool calls
 * goes on with those that have no result. The ceiling on spend is the model's own budget.
 */
export async function runToolLoop(options: {
  model: Model;
  system: string;
  messages: Message[];
  tools: Tool[];
  maxTurns: number;
  sampling?: Sampling;
  /** Gives the conversation to go on with: the place to compact it or to add to it. */
  beforeCall?: (state: LoopState) => Promise<Message[]> | Message[];
  /** Asked before each call to the model. */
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

  async function add(message: Message): Promise<void> {
    messages = [...messages, message];
    await onEvent?.({ type: "message", message });
  }

  for (let turn = 0; ; turn++) {
    for (const call of unansweredCalls(messages)) {
      signal?.throwIfAborted();
      await onEvent?.({ type: "tool-call", call });
      const result = await callTool(tools, call);
      await add(result);
      await onEvent?.({ type: "tool-result", call, result });
    }
    if (await isDone?.()) return { messages, text: last?.message.text ?? "", reason: "done" };
    if (turn === maxTurns) return { messages, text: last?.message.text ?? "", reason: "turns" };

    last = await ask(turn);
    await onEvent?.({ type: "answer", answer: last });
    const { text, toolCalls } = last.message;
    // Half a turn cannot be replayed, and its tool calls may lack their ends.
    if (last.cutOff) await add(userMessage(CUT_OFF));
    else if (text.trim() || toolCalls.length > 0) await add(last.message);
    if (!last.cutOff && toolCalls.length === 0) return { messages, text, reason: "answered" };
  }
}
