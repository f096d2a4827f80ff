import { uniq } from "es-toolkit";
import { heightOf } from "@/lib/documents/geometry";
import { entitiesIn } from "@/lib/learning/spans/entities/entities";
import type { EntityKind } from "@/lib/learning/spans/entities/entity";
import { type Span, spanText, tokensIn } from "@/lib/learning/spans/span";
import { type Phrase, remember, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { figuresIn, textOf } from "./figures";

const CODE = String.raw`\d{4,6}(?:-\d{3,4})?|\d\d-\d{3}|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d`;
const POSTCODE = new RegExp(String.raw`\b(?:${CODE})\b`, "g");
const TOWN = String.raw`\p{Lu}[\p{L}.,'’() -]+`;
/** A town with its postcode before or after it. */
const TOWN_LINE = new RegExp(`^(?:(?:${CODE}) ${TOWN}|${TOWN} (?:${CODE})(?:,? ${TOWN})?)$`, "u");

const lineText = (doc: TokenizedDoc, { first, last }: Phrase) => textOf(doc, first, last);
const isClose = (upper: Phrase, lower: Phrase) => upper.below === lower && lower.y0 - upper.y1 < heightOf(lower);

/** A street's line, or the end of one after a caption: words with a house number at one end. */
function streetStart(doc: TokenizedDoc, phrase: Phrase): number | undefined {
  const own = doc.tokens.slice(phrase.first, phrase.last + 1);
  const first = phrase.first + own.findLastIndex(({ term }) => term.text.endsWith(":")) + 1;
  if (first > phrase.last || figuresIn(doc, first, phrase.last).some(({ shape }) => !/number|code/.test(shape))) return;
  const text = textOf(doc, first, phrase.last);
  return /^\d{1,5}\p{L}?,? .*\p{L}{3}|\p{L}{3}.* \d{1,4}\p{L}?$/u.test(text) ? first : undefined;
}

/** A recognizer's address may run on into what stands under it. It ends with its town, or with a place after that. */
function endingAtTown(doc: TokenizedDoc, address: Span): Span {
  const lines = uniq(tokensIn(doc, address).map(({ phrase }) => phrase));
  const isTown = (line: Phrase, at: number) =>
    TOWN_LINE.test(at > 0 ? lineText(doc, line) : lineText(doc, line).split(", ").slice(1).join(", "));
  const isPlace = ({ first }: Phrase) =>
    entitiesIn(doc).some((each) => each.first === first && (each.kind === "country" || each.kind === "region"));
  const town = lines.findIndex(isTown);
  const next = lines.findIndex((line, at) => town >= 0 && at > town && !isTown(line, at) && !isPlace(line));
  return next < 0 ? address : { ...address, last: lines[next - 1].last };
}

/** The recognizers' addresses, which go by words such as “Road”, and any street's line that stands over a town's. */
export const addressesOf = (doc: TokenizedDoc): Span[] =>
  remember(doc, "proposals: addresses", () => {
    const countries = entitiesIn(doc).filter(({ kind }) => kind === "country");
    const blocks = doc.lines
      .flatMap(({ phrases }) => phrases)
      .flatMap((town): Span[] => {
        const { above, below } = town;
        if (!above || town.isProse || !isClose(above, town) || !TOWN_LINE.test(lineText(doc, town))) return [];
        const first = streetStart(doc, above);
        const isCountry = countries.some((each) => each.first === below?.first && each.last === below.last);
        return first === undefined ? [] : [{ first, last: isCountry && below ? below.last : town.last, down: true }];
      });
    const recognized = entitiesIn(doc)
      .filter(({ kind }) => kind === "address")
      .map((each) => endingAtTown(doc, each));
    const holds = (outer: Span, inner: Span) => outer.first <= inner.first && outer.last >= inner.last;
    const added = blocks.filter((block) => !recognized.some((each) => holds(each, block) && startsIn(each, block)));
    const startsWithin = (span: Span) => added.some((block) => startsIn(block, span));
    function startsIn(outer: Span, inner: Span): boolean {
      return tokensIn(doc, outer).some(({ index }) => index === inner.first);
    }
    return [...recognized.filter((each) => !startsWithin(each)), ...added];
  });

export const addressTokens = (doc: TokenizedDoc): Set<number> =>
  remember(
    doc,
    "proposals: address tokens",
    () => new Set(addressesOf(doc).flatMap((span) => tokensIn(doc, span).map(({ index }) => index))),
  );

/** The line over an address, which on an envelope or a letterhead is a name. */
export function nameOver(doc: TokenizedDoc, { first }: Span): Phrase | undefined {
  const { phrase } = doc.tokens[first];
  const { above } = phrase;
  const isName =
    above && first === phrase.first && !above.isProse && /^\P{Ll}[^:\d@]{2,60}$/u.test(lineText(doc, above));
  return isName && !doc.tokens[above.last].term.text.endsWith(":") ? above : undefined;
}

/** An address's street, city, region, postcode and country, as far as it has them. */
export function partsOf(doc: TokenizedDoc, address: Span): [part: string, value: string | undefined][] {
  const [street, ...others] = spanText(doc, address).split(/\s*(?:\n|,(?<!^\d+,)(?! \d{1,3}\b)|\s[·•|–-]\s)\s*/);
  const own = new Set(tokensIn(doc, address).map(({ index }) => index));
  const place = (kind: EntityKind) => {
    const found = entitiesIn(doc).findLast((each) => each.kind === kind && own.has(each.first));
    return found && spanText(doc, found);
  };
  const after = others.join(",");
  const postcode = after.match(POSTCODE)?.at(-1);
  const region = after.match(/\b[A-Z]{2,3}(?=,? (?:\d{4,5}|[A-Z]\d[A-Z])\b)/)?.[0] ?? place("region");
  const country = place("country");
  const without = (text: string, part?: string) => {
    const at = part ? text.lastIndexOf(part) : -1;
    return at < 0 ? text : `${text.slice(0, at)},${text.slice(at + (part?.length ?? 0))}`;
  };
  const left = [postcode, region, country].reduce<string>(without, after).split(/[,(]/);
  const city = left.findLast((part) => /^[^\d)]*\p{L}{3}[^\d)]*$/u.test(part))?.trim();
  return others.length === 0 ? [] : Object.entries({ street, city, region, postcode, country });
}
