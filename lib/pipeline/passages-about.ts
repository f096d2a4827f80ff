import { sortBy, sumBy, uniq } from "es-toolkit";
import type { Page } from "@/lib/documents/page";
import { namingOf } from "@/lib/learning/features/names";
import { clauseCues, valueCues } from "@/lib/learning/features/prose/cues";
import { relevanceOf } from "@/lib/learning/features/prose/relevance";
import { isMostlyProse, type Passage, passagesOf } from "@/lib/learning/spans/passages";
import { type Token, tokenize } from "@/lib/learning/spans/tokenized-doc";
import { isChoice, type Target } from "@/lib/schema/targets";

/** The passages that speak of a field, best first, each as its lines in the whole document. */
export type Passages = { isProse: boolean; lines: number[][] };

/** What it adds to a passage's relevance to be worded or headed as such a value or clause usually is. */
const WORTH = { worded: 2, wordedAsAnother: 1, headed: 0.7 };
const LEAST_WORTH = 0.3;

/** Searches a document by a target's name and description, for the sentences or captions that a model should see. */
export function passagesAbout(pages: Page[], { names, field }: Target, most: number): Passages {
  const doc = tokenize(pages);
  const isProse = isMostlyProse(doc);
  const naming = namingOf(names.slice(-1), field.description);
  const cues = isChoice(field) ? clauseCues(naming) : valueCues(naming);
  const { overall } = relevanceOf(doc, naming);
  const says = (cue: RegExp | undefined, { text }: Passage) => cue?.test(text) ?? false;
  function worthOf(passage: Passage): number {
    const worded = says(cues?.unlike, passage) ? WORTH.wordedAsAnother : WORTH.worded;
    const isHeaded = passage.headings.some((heading) => says(cues?.heading, heading));
    return overall(passage) + (says(cues?.states, passage) ? worded : 0) + (isHeaded ? WORTH.headed : 0);
  }

  const linesBefore = pages.map((_, index) => sumBy(pages.slice(0, index), ({ lines }) => lines.length));
  const lineOf = ({ phrase: { line } }: Token) => linesBefore[line.pageIndex] + line.onPage;
  const { sentences, all } = passagesOf(doc);
  const scored = (isProse ? sentences : all).map((passage) => ({ passage, worth: worthOf(passage) }));
  const best = sortBy(
    scored.filter(({ worth }) => worth > LEAST_WORTH),
    [({ worth }) => -worth],
  );
  return { isProse, lines: best.slice(0, most).map(({ passage }) => uniq(passage.tokens.map(lineOf))) };
}
