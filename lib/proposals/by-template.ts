import { maxBy, meanBy, uniq } from "es-toolkit";
import { heightOf } from "@/lib/documents/geometry";
import type { Evidence } from "@/lib/documents/page";
import { guessByName } from "@/lib/learning/guess-by-name";
import { type Concept, conceptsIn } from "@/lib/learning/lexicon/lexicon";
import type { TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import type { Field } from "@/lib/schema/schema";
import { targetsOf } from "@/lib/schema/targets";
import { isBlank, type Json } from "@/lib/values/json";
import { senseOf } from "./captions";
import { TEMPLATES, type Template } from "./templates";

const TOP_LINES = 15;
/** In heights of its text. A sheet of paper is about 60 wide. */
const NARROW = 35;
/** Under this, the documents are of no common kind. */
const LEAST_FIT = 1;

/** How plainly a document calls itself one of a kind, plus the share of the kind's fields that it mentions. */
function fitsOf(doc: TokenizedDoc): number[] {
  const prominence = new Map<Concept, number>();
  for (const phrase of doc.lines.flatMap(({ phrases }) => phrases)) {
    const isShort = phrase.last - phrase.first < 6;
    const isTop = phrase.line.index < TOP_LINES;
    const isSetApart = phrase.first === phrase.last || heightOf(phrase) > 1.2 * doc.textHeight;
    const weight = 0.3 + (isShort ? 0.2 + 0.25 * Number(isTop) + 0.25 * Number(isSetApart) : 0);
    for (const concept of senseOf(doc, phrase).concepts)
      prominence.set(concept, Math.max(weight, prominence.get(concept) ?? 0));
  }
  const prose = doc.tokens.filter(({ phrase }) => phrase.isProse).length / Math.max(1, doc.tokens.length);
  const isNarrow = doc.pages[0].width < NARROW * doc.textHeight * doc.pages[0].height;
  return TEMPLATES.map(({ signs, fields }) => {
    const mentioned = meanBy(uniq(fields.flatMap(({ name }) => conceptsIn(name))), (each) =>
      Number(prominence.has(each)),
    );
    const named = Math.max(...signs.map((sign) => prominence.get(sign) ?? 0));
    // Long prose mentions everything. Of the common kinds only a contract is written so, and only a receipt on a roll.
    const byForm = signs.includes("contract") ? 2 * Math.min(prose, 0.6) - 0.7 : -Number(prose > 0.6);
    return named + mentioned + byForm + (signs.includes("receipt") && isNarrow ? 0.5 : 0);
  });
}

export function templateFor(docs: TokenizedDoc[]): Template | undefined {
  const fits = docs.map(fitsOf);
  const scored = TEMPLATES.map((template, at) => ({ template, fit: meanBy(fits, (each) => each[at]) }));
  const best = maxBy(scored, ({ fit }) => fit);
  return best && best.fit >= LEAST_FIT ? best.template : undefined;
}

export type Guess = { field: Field; value: Json; confidence: number; source?: Evidence };

/** What the learner finds for these fields before it has seen a label. */
export const guessesFor = (fields: Field[], { pages }: TokenizedDoc): Guess[] =>
  targetsOf({ task: "extraction", fields, classes: [] }).flatMap((target) => {
    const { value, details } = guessByName({ target, pages });
    const isEmpty = isBlank(value) || (Array.isArray(value) && value.length === 0);
    return isEmpty
      ? []
      : [
          {
            field: target.field,
            value,
            confidence: meanBy(Object.values(details), (each) => each.confidence) || 0,
            source: details[""],
          },
        ];
  });
