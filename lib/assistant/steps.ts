import type { ToolCall, ToolMessage } from "@/lib/providers/model";
import { textIn } from "@/lib/providers/model";
import { objectIn } from "@/lib/providers/object-in";
import { pageList, shortened } from "./describe";

/** One call of a tool, in words for a person. It is told twice: as it starts, and again with its `result`. */
export type Step = { id: string; title: string; result?: string; refused?: boolean };

const TITLES: Record<string, string> = {
  read_pages: "Reading",
  reread_region: "Reading a region again",
  choose_reading: "Comparing readings",
  parse_regions: "Transcribing regions from the image",
  search: "Searching",
  select_pages: "Looking over the pages",
  gather_evidence: "Gathering evidence",
  ask_figure: "Looking closely",
  extract_fields: "Reading the fields twice",
  give_fields: "Giving the fields",
  give_transcript: "Writing the transcript",
  answer: "Answering",
  not_answerable: "Concluding that the document does not say",
};

export function stepOf(call: ToolCall, result?: ToolMessage): Step {
  const { pages, query, showing, question } = objectIn(call.arguments) ?? {};
  const where = Array.isArray(pages) ? ` (page ${pageList(pages.map(Number))})` : "";
  const about = query ?? showing ?? question;
  const title = `${Object.hasOwn(TITLES, call.name) ? TITLES[call.name] : "Trying an unknown tool"}${where}${about ? `: ${shortened(String(about), 120)}` : ""}`;
  if (!result) return { id: call.id, title };
  return { id: call.id, title, result: textIn(result.content), refused: result.failed };
}
