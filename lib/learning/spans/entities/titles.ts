import { heightOf } from "@/lib/documents/geometry";
import type { Phrase, Token, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { type Entity, wordSet } from "./entity";

const KINDS_OF_DOCUMENT = wordSet(`agreement contract amendment addendum lease deed license licence memorandum letter
  statement report certificate policy notice order invoice receipt plan attorney guaranty guarantee note indenture
  application declaration resolution minutes proposal terms schedule waiver release affidavit charter bylaws undertaking
  vertrag vereinbarung bericht contrat accord convention rapport contrato acuerdo informe contratto overeenkomst`);
const namesDocument = ({ term }: Token) =>
  KINDS_OF_DOCUMENT.has(term.folded) || /(?:vertrag|vereinbarung|overeenkomst)$/.test(term.folded);

const FIRST_LINES = 25;
const MOST_LINES = 3;
const tokensOf = ({ tokens }: TokenizedDoc, { first, last }: Phrase) => tokens.slice(first, last + 1);
const isInCapitals = (tokens: Token[]) => tokens.every(({ term }) => !/\p{Ll}/u.test(term.core));

/** A line to itself, in capitals or with them, that is no sentence, caption or label of an attachment. */
function isDisplayed(doc: TokenizedDoc, phrase: Phrase): boolean {
  const tokens = tokensOf(doc, phrase);
  const text = tokens.map(({ term }) => term.text).join(" ");
  if (phrase.line.phrases.length > 1 || tokens.length > 16 || /[:;"“]|[.,]$|\d{4}$/.test(text)) return false;
  if (/^(?:exhibit|annex|appendix|page|this|execution|confidential$|dated|between|by and|among|and$)/i.test(text))
    return false;
  const isSetApart = isInCapitals(tokens) || heightOf(phrase) > 1.2 * doc.textHeight;
  return (
    /\p{L}{3}/u.test(text) && (isSetApart || tokens.every(({ term }) => !term.isLowerCase || term.core.length < 4))
  );
}

/** A title may go on to name the parties, who are no part of it. */
function titleEnd(doc: TokenizedDoc, lines: Phrase[]): number {
  const tokens = lines.flatMap((line) => tokensOf(doc, line));
  const parties = tokens.findIndex(({ term }, at) => at > 0 && /^(?:between|among|zwischen|entre)$/.test(term.folded));
  return tokens[(parties < 0 ? tokens.length : parties) - 1].index;
}

/** Headings near the start that say what the document is, or that are in much larger type, each with all its lines. */
export function titlesIn(doc: TokenizedDoc): Entity[] {
  const found: Entity[] = [];
  const wraps = (upper: Phrase | null, lower: Phrase | null): boolean => {
    if (!upper || !lower || upper.below !== lower || !isDisplayed(doc, upper) || !isDisplayed(doc, lower)) return false;
    const [above, below] = [tokensOf(doc, upper), tokensOf(doc, lower)];
    const last = above[above.length - 1];
    if (lower.y0 - upper.y1 > 1.3 * heightOf(upper) || last.term.wordClass === "legalForm") return false;
    const isAlike =
      Math.abs(heightOf(upper) / heightOf(lower) - 1) < 0.15 && isInCapitals(above) === isInCapitals(below);
    return isAlike && (!namesDocument(last) || /^(?:to|of|and|for)$/.test(below[0].term.folded));
  };
  for (const { phrases } of doc.lines.slice(0, FIRST_LINES)) {
    const [top] = phrases;
    if (!isDisplayed(doc, top) || wraps(top.above, top)) continue;
    const lines = [top];
    for (let end = top; end.below && wraps(end, end.below) && lines.length < MOST_LINES; lines.push(end))
      end = end.below;
    if (lines.some((line) => tokensOf(doc, line).some(namesDocument)) || heightOf(top) > 1.4 * doc.textHeight)
      found.push({ first: top.first, last: titleEnd(doc, lines), down: true, kind: "title" });
  }
  return found;
}
