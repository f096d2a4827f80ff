import { difference, uniq } from "es-toolkit";
import { markdownOf } from "@/lib/documents/layout/markdown";
import { namedPages, withoutPageNames } from "@/lib/documents/search/named-pages";
import { termsOf } from "@/lib/documents/search/terms";
import type { Study } from "./open-study";
import type { Outcome, SkillName } from "./task";

const ORDERS_TEXT = /^\W*(?:please )?(?:transcribe|ocr)\b|\b(?:as|to) markdown\b/i;
const WORDS_OF_ORDER = termsOf(
  "transcribe OCR convert export write markdown whole entire every everything text file PDF scan",
);

/** "OCR accuracy?" is about something in the document, and "Transcribe the terms" does not say where they are. */
function asksForText(query: string, namesPages: boolean): boolean {
  if (!ORDERS_TEXT.test(query)) return false;
  const hasSubject = difference(termsOf(withoutPageNames(query)), WORDS_OF_ORDER).length > 0;
  return !hasSubject || (namesPages && /\b(?:transcribe|markdown)\b/i.test(query));
}

/** The text itself where that is what is asked for, and otherwise the passages that match best. */
export async function answerWithoutModel(study: Study, query: string, skill?: SkillName): Promise<Outcome> {
  const named = uniq(
    namedPages(
      query,
      study.allPages.map((number) => ({ number, regions: [] })),
    ),
  );
  if (skill ? skill === "transcription" : asksForText(query, named.length > 0))
    return {
      kind: "transcript",
      text: markdownOf(await study.read(named.length > 0 ? named : undefined)),
      citations: [],
    };

  const citations = (await study.search(query)).flatMap((hit) => hit.passage ?? []).slice(0, 5);
  const found =
    citations.length > 0
      ? "these are the passages that match best, not an answer"
      : "only keywords were looked for, and no page has them";
  return { kind: "passages", text: `No model was asked, so ${found}.`, citations };
}
