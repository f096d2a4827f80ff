import { type Span, tokenAfter } from "@/lib/learning/spans/span";
import type { Token, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { foldText } from "@/lib/values/text";

/** Learned files know a kind by its place here, so a new one goes at the end. */
export const ENTITY_KINDS = [
  "person",
  "organization",
  "address",
  "country",
  "region",
  "phone",
  "email",
  "url",
  "iban",
  "bic",
  "taxNumber",
  "currency",
  "duration",
  "title",
] as const;
export type EntityKind = (typeof ENTITY_KINDS)[number];

export type Entity = Span & { kind: EntityKind };

export const wordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/).map(foldText));

/** In fractions of the page's width: a gap that justified text can leave, but that is too narrow to part two columns. */
const STRETCHED_SPACE = 0.025;

/** Whether the text at a token goes on below its phrase, and not in the next phrase along. */
function goesDown({ tokens }: TokenizedDoc, { phrase }: Token): boolean {
  const next = tokens[phrase.last + 1]?.phrase;
  return next?.line !== phrase.line || next.x0 - phrase.x1 > STRETCHED_SPACE;
}

/** At most so many tokens from this one on, as far as its phrase or its paragraph goes. */
export function runFrom(doc: TokenizedDoc, start: Token, most: number): Token[] {
  const down = goesDown(doc, start);
  const run = [start];
  for (let token = start; run.length < most; run.push(token)) {
    const next = doc.tokens[tokenAfter(doc, token.index, down)];
    if (
      !next ||
      (next.phrase.line !== token.phrase.line &&
        !token.phrase.isProse &&
        !(token.phrase.above?.isProse && next.phrase.isProse))
    )
      break;
    token = next;
  }
  return run;
}

/** `run` is the start of what `runFrom` gave. */
export const spanOver = (doc: TokenizedDoc, run: Token[]): Span => ({
  first: run[0].index,
  last: run[run.length - 1].index,
  down: goesDown(doc, run[0]),
});
