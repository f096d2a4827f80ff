import { formatWhole } from "@/lib/format";
import { shortened } from "@/lib/optimizer/shortened";
import { peopleSaid } from "@/lib/optimizer/tools/log-text";
import { endReason, recordStep, toolsFor } from "@/lib/optimizer/tools/tools";
import type { Workbench } from "@/lib/optimizer/tools/workbench";
import { type Message, type Model, userMessage, workingContext } from "@/lib/providers/model";
import { isFault } from "@/lib/providers/model-error";
import { estimateTokens } from "@/lib/providers/tokens";
import { describeTool, type LoopEvent, type LoopState, runToolLoop } from "@/lib/providers/tool-loop";
import { briefingText, standingText } from "./briefing";
import { compact, imageCount, plainText } from "./compaction";
import { MOST_IDLE_TURNS, reminder, signOfWeakness, tooWeak, warnIfFruitless } from "./weakness";

/** The agent's working memory. Every message is stored before it is acted on, so no answer is paid for twice. */
export interface Conversation {
  load(): Promise<Message[]>;
  append(message: Message): Promise<void>;
  replace(messages: Message[]): Promise<void>;
}

const MOST_IMAGES = 20;
const USUAL_MAX_TOKENS = 16_000;
/** Where the briefing and the log nearly fill the threshold alone, this much growth is let in between compactions. */
const LEAST_GROWTH = 1.25;

const GO_ON = "Nobody reads your answers until the run is over. Go on by calling a tool, or call finish.";

/** Lets a model drive the tools until the run must end, from the start or from where it stopped. Returns why it ended. */
export async function runAgent(bench: Workbench, model: Model, conversation: Conversation): Promise<string> {
  const { tuning, journal } = bench;
  const { brief, log, signal } = tuning.setting;
  const tools = toolsFor(bench);
  const prompt = { system: briefingText(bench), tools: tools.map(describeTool) };
  let threshold = brief.agent.compactAt * workingContext(model);
  const { maxTokens = Math.min(USUAL_MAX_TOKENS, Math.ceil(workingContext(model) / 4)), effort } = brief.agent;
  /** The last request by our own estimate, to be set against the server's count. */
  let estimated = 0;
  let idleTurns = 0;
  let cutOffTurns = 0;
  let end: string | undefined;

  async function withAdded(messages: Message[], text: string): Promise<Message[]> {
    await conversation.append(userMessage(text));
    return [...messages, userMessage(text)];
  }

  async function compactedIfDue({ messages, last, overflowed }: LoopState): Promise<Message[]> {
    const scale = Math.max(1, last && estimated ? last.usage.input / estimated : 1);
    const sizeOf = (some: Message[]) => scale * estimateTokens({ ...prompt, messages: some });
    const size = sizeOf(messages);
    if (overflowed) threshold = Math.min(threshold, size * brief.agent.compactAt);
    const isFull = size > Math.max(threshold, sizeOf(messages.slice(0, 1)) * LEAST_GROWTH);
    if (messages.length === 1 || !(isFull || overflowed || imageCount(messages) > MOST_IMAGES)) return messages;

    log?.report("Summarizing older turns");
    const compacted = await compact({
      model,
      messages,
      threshold: threshold / scale,
      standing: await standingText(bench),
      signal,
    });
    await conversation.replace(compacted);
    const [before, after] = [size, sizeOf(compacted)].map(formatWhole);
    await journal.write({
      kind: "notice",
      text: `Older turns were summarized: from about ${before} tokens to ${after}.`,
    });
    return compacted;
  }

  async function beforeCall(state: LoopState): Promise<Message[]> {
    let messages = await compactedIfDue(state);
    const told = messages
      .filter(({ role }) => role === "user")
      .map(plainText)
      .join("\n");
    const news = [...(await peopleSaid(bench)), await reminder(bench)].filter((text) => text && !told.includes(text));
    if (news.length > 0) messages = await withAdded(messages, news.join("\n\n"));
    estimated = estimateTokens({ ...prompt, messages });
    log?.report(`${model.name} is thinking`);
    return messages;
  }

  async function onEvent(event: LoopEvent): Promise<void> {
    if (event.type === "message") await conversation.append(event.message);
    if (event.type === "tool-result") await recordStep(bench, event.call, event.result);
    if (event.type !== "answer") return;
    const { message, cutOff } = event.answer;
    cutOffTurns = cutOff ? cutOffTurns + 1 : 0;
    if (!cutOff) idleTurns = message.toolCalls.length > 0 ? 0 : idleTurns + 1;
    if (message.text.trim()) await journal.write({ kind: "thought", text: shortened(message.text.trim(), 1500) });
  }

  async function isDone(): Promise<boolean> {
    const sign =
      idleTurns >= MOST_IDLE_TURNS
        ? `it answered ${idleTurns} times in a row without using a tool`
        : await signOfWeakness(bench);
    const cutShort = cutOffTurns >= MOST_IDLE_TURNS ? outOfTokens(model.name, maxTokens) : undefined;
    end = (await endReason(bench)) ?? cutShort ?? (sign && tooWeak(model.name, sign));
    await warnIfFruitless(bench, model.name);
    return end !== undefined;
  }

  let messages = await conversation.load();
  if (messages.length === 0) messages = await withAdded([], await standingText(bench));
  try {
    while (end === undefined) {
      if (isIdle(messages.at(-1))) messages = await withAdded(messages, GO_ON);
      ({ messages } = await runToolLoop({
        ...prompt,
        model,
        tools,
        messages,
        maxTurns: Infinity,
        sampling: { maxTokens, effort },
        beforeCall,
        isDone,
        onEvent,
        signal,
      }));
    }
    return end;
  } catch (error) {
    if (isFault(error, "overflow"))
      return `The briefing and the log do not fit the context of ${model.name}. ${error.message}`;
    if (isFault(error, "declined")) return `Stopped early. ${error.message} The best config so far is kept.`;
    throw error;
  }
}

const outOfTokens = (model: string, maxTokens: number) =>
  `Stopped early, because ${MOST_IDLE_TURNS} answers of ${model} in a row were cut off at ${formatWhole(maxTokens)} tokens, thinking included. Raise the agent's longest answer, or lower its effort. The best config so far is kept.`;

const isIdle = (message?: Message) => message?.role === "assistant" && message.toolCalls.length === 0;
