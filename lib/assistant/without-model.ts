import { markdownOf } from "@/lib/documents/layout/markdown";
import { namedPages } from "@/lib/documents/search/named-pages";
import type { Study } from "./open-study";
import type { Outcome, SkillName } from "./task";

const ASKS_FOR_TEXT = /^\W*(?:please )?(?:transcribe|ocr)\b|\b(?:as|to) markdown\b/i;

/** The text itself where that is what is asked for, and otherwise the passages that match best. */
export async function answerWithoutModel(study: Study, query: string, skill?: SkillName): Promise<Outcome> {
  if (skill ? skill === "transcription" : ASKS_FOR_TEXT.test(query)) {
    const named = namedPages(
      query,
      study.allPages.map((number) => ({ number, regions: [] })),
    );
    return {
      kind: "transcript",
      text: markdownOf(await study.read(named.length > 0 ? [...new Set(named)] : undefined)),
      citations: [],
    };
  }
  const citations = (await study.search(query)).flatMap((hit) => hit.passage ?? []).slice(0, 5);
  const found =
    citations.length > 0
      ? "these are the passages that match best, not an answer"
      : "only keywords were looked for, and no page has them";
  return { kind: "passages", text: `No model was asked, so ${found}.`, citations };
}
