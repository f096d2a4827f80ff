import type { Page } from "@/lib/documents/page";
import { lineText } from "@/lib/documents/page-text";
import { findPrinted } from "@/lib/learning/find-printed";
import { mapPlacedValues } from "@/lib/pipeline/placed-values";
import { traceValue } from "@/lib/pipeline/trace";
import { type Answer, type Model, type ModelRequest, usageOf } from "@/lib/providers/model";
import { estimateTokens } from "@/lib/providers/tokens";
import { isTable, type Target } from "@/lib/schema/targets";
import { type JsonObject, nest, type Scalar, valueAt } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";

/** One document, and what a model once answered after reading all of it. */
export type Recording = { pages: Page[]; answer: JsonObject };

/** A run of lines as a page of its own. `first` counts the document's lines from 0. */
type Passage = { page: Page; first: number; isContext: boolean };

/** Finds each passage of a prompt in the document, and refuses one that is not whole consecutive lines. */
function passagesIn(prompt: string, pages: Page[]): Passage[] {
  const lines = pages.flatMap((page) => page.lines.map((words) => ({ page, words, text: lineText(words) })));
  const body = prompt.slice(prompt.lastIndexOf("<document>\n"), prompt.lastIndexOf("</document>"));
  const passages: Passage[] = [];
  let [number, next] = [0, 0];
  for (const [, context, pageNumber, text] of body.matchAll(
    /^(<context>\n)?\[(?:Page (\d+)|…)\]\n((?:(?!<\/?context>\n|\[(?:Page \d+|…)\]\n).*\n)*)/gm,
  )) {
    number = Number(pageNumber ?? number);
    const sent = text.split("\n").slice(0, -1);
    if (sent.length === 0) continue;
    const first = lines.findIndex(
      (_, at) =>
        at >= next && sent.every((line, k) => lines[at + k]?.page.number === number && lines[at + k].text === line),
    );
    if (first < 0) throw new Error(`A passage of page ${number} is not a run of its lines.`);
    next = first + sent.length;
    const page = { ...lines[first].page, lines: lines.slice(first, next).map(({ words }) => words) };
    passages.push({ page, first, isContext: context !== undefined });
  }
  return passages;
}

/** By its letters and digits, or as a date or number written in any way. */
function standsIn(pages: Page[], value: Scalar): boolean {
  const letters = foldText(String(value));
  const isSpelled = (page: Page) => foldText(page.lines.map(lineText).join("")).includes(letters);
  return findPrinted(pages, value).length > 0 || pages.some(isSpelled);
}

/**
 * The recorded answer, as far as the prompt bears it out. A value that stands in the document is granted only if it
 * stands in a passage, and a table's row only if its line was sent to be read.
 */
function granted({ pages, answer }: Recording, targets: Target[], prompt: string): JsonObject {
  const passages = passagesIn(prompt, pages);
  // Context lines run on into the lines beside them.
  const runs = passages.reduce<Passage[]>((joined, passage) => {
    const last = joined.at(-1);
    if (!last || last.first + last.page.lines.length !== passage.first || last.page.number !== passage.page.number)
      return joined.concat(passage);
    return joined.with(-1, { ...last, page: { ...last.page, lines: [...last.page.lines, ...passage.page.lines] } });
  }, []);
  const isOwn = (line: number) =>
    passages.some(({ first, page, isContext }) => !isContext && line >= first && line < first + page.lines.length);
  const isGranted = (value: Scalar) => runs.some(({ page }) => standsIn([page], value)) || !standsIn(pages, value);
  return nest(
    targets.map((target) => {
      const recorded = valueAt(answer, target.names) ?? null;
      const { anchors } = traceValue(pages, { target, value: recorded });
      const isRows = isTable(target) && Array.isArray(recorded);
      const shown = isRows ? recorded.filter((_, row) => isOwn(anchors[row] ?? 0)) : recorded;
      return {
        names: target.names,
        value: mapPlacedValues(target, shown, ({ value }) => (value !== null && isGranted(value) ? value : null)),
      };
    }),
  );
}

/** A model that replays recordings, by the hash of their documents, and counts what it is sent. */
export function replayedModel(
  recordings: Map<string, Recording>,
  targets: Target[],
): Model & { sent: { tokens: number } } {
  const sent = { tokens: 0 };
  async function ask(request: ModelRequest): Promise<Answer> {
    const [message] = request.messages;
    const recording = recordings.get(request.document ?? "");
    if (!recording || message.role !== "user") throw new Error("There is no recording for this request.");
    const prompt = message.content.map((part) => (part.type === "text" ? part.text : "")).join("");
    const asked = targets.filter(({ names }) => valueAt(request.output, ["properties", names[0]]));
    const input = estimateTokens(request);
    sent.tokens += input;
    const text = JSON.stringify(granted(recording, asked, prompt));
    return {
      message: { role: "assistant", text, toolCalls: [] },
      usage: usageOf({ input }),
      cutOff: false,
      cost: null,
      milliseconds: 0,
      cached: false,
    };
  }
  return { name: "replay", price: null, contextTokens: null, ask, sent };
}
