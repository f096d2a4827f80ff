import { intersection, sortBy } from "es-toolkit";
import { heightOf, middleY, overlapX } from "@/lib/documents/geometry";
import type { Box } from "@/lib/documents/page";
import { CONCEPTS, conceptsIn } from "@/lib/learning/lexicon/lexicon";
import type { Phrase, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { foldText } from "@/lib/values/text";
import { type Guess, guessesFor } from "./by-template";
import { captionsOf } from "./captions";
import { proseSightings } from "./in-prose";
import { sightingsOf } from "./pair-values";
import { pairsIn } from "./pairs";
import { entitySightings, ownerAt } from "./parties";
import { isSameValue, type Sighting } from "./proposal";
import { isSum, isUsualTable, type SeenTable } from "./tables";
import { ANY_DOCUMENT, OFTEN_THERE } from "./templates";
import { uncaptionedSightings } from "./uncaptioned";

/** Weaker sightings are mostly words that happen to stand side by side. */
const LEAST_STRENGTH = 0.3;
const IN_TABLE = 0.4;
/** As a share of the page's height. */
const SMALL_TABLE = 0.3;
/** Captions that every party may have, and that say nothing of whose they are. */
const DETAILS = [
  "name",
  "address",
  "phone",
  "fax",
  "email",
  "taxId",
  "city",
  "region",
  "postcode",
  "country",
  "contact",
];

const tableAt = (tables: SeenTable[], page: number | null, place: Box) =>
  tables.find(
    ({ box, ...table }) =>
      table.page.number === page && middleY(place) > box.y0 && middleY(place) < box.y1 && overlapX(box, place) > 0,
  );

/** The table in whose rows a phrase stands. The sums under a table are no rows. */
function tableOf(doc: TokenizedDoc, tables: SeenTable[], phrase: Phrase): SeenTable | undefined {
  const table = tableAt(tables, phrase.line.page.number, phrase);
  const isSumLine = phrase.line.phrases.some((each) =>
    captionsOf(doc, each).some(({ known, concepts }) => known >= 0.5 && isSum(concepts)),
  );
  return table && isSumLine && phrase.y0 > table.box.y0 + 2 * doc.textHeight ? undefined : table;
}

function captioned(doc: TokenizedDoc, phrases: Phrase[]): Sighting[] {
  return pairsIn(doc, phrases).flatMap((pair) => {
    const { concepts, first } = pair.caption;
    if (concepts.includes("page") || (concepts.includes("greeting") && !pair.caption.hasColon)) return [];
    const owner = concepts.length === 1 && DETAILS.includes(concepts[0]) && ownerAt(doc, first);
    return sightingsOf(doc, pair).map((each) => (owner ? { ...each, name: `${owner}_${each.name}` } : each));
  });
}

const sameValue = (a: Sighting, b: Sighting) => isSameValue(a.value, b.value);

/** Whether a caption says that a value is something else than the learner took it for. */
function contradicts({ caption = "" }: Sighting, guess: Sighting): boolean {
  const particular = (text: string) => conceptsIn(text).filter((concept) => CONCEPTS[concept].sort !== "generic");
  const [said, meant] = [particular(caption), conceptsIn(`${guess.name} ${guess.description}`)];
  return said.length > 0 && intersection(said, meant).length === 0;
}

/** Of the learner, in a guess that no caption bears out. */
export const LEAST_CONFIDENCE = 0.3;

function sightingOf({ field: { name, kind, description }, value, confidence }: Guess): Sighting | undefined {
  const text = String(value).replaceAll("\n", " ");
  // A value never holds a caption.
  if (kind === "list" || kind === "group" || /\p{L}(?:: |：)/u.test(text)) return undefined;
  return { name, kind, description, value: text, strength: confidence, at: -1 };
}

/** Guesses at common fields come last, and fill only the gaps that captions and the template leave. */
const lastResorts = (doc: TokenizedDoc): Sighting[] =>
  guessesFor(OFTEN_THERE, doc)
    .flatMap((guess) => (guess.confidence >= LEAST_CONFIDENCE && sightingOf(guess)) || [])
    .map((sighting) => ({ ...sighting, strength: LEAST_STRENGTH, at: doc.tokens.length }));

/** All the single values that one document sets out, each under one name, the strongest first. */
export function sightValues(doc: TokenizedDoc, tables: SeenTable[], guesses: Guess[]): Sighting[] {
  const all = doc.lines.flatMap((line) => line.phrases);
  const phrases = new Set(all.filter((each) => !tableOf(doc, tables, each)));
  // A small table of no usual kind may just as well be a part of a form, or a summary. So may a caption with a colon.
  const inDoubt = all.filter((each) => {
    const table = tableOf(doc, tables, each);
    const hasColon = captionsOf(doc, each).some((caption) => caption.hasColon);
    return table && (hasColon || (!isUsualTable(table.name) && heightOf(table.box) < SMALL_TABLE));
  });
  const pairs = [
    ...captioned(doc, [...phrases]),
    ...captioned(doc, inDoubt).map((each) => ({ ...each, strength: Math.min(each.strength, IN_TABLE) })),
  ].filter(({ strength }) => strength >= LEAST_STRENGTH);
  const sums = tables
    .flatMap((table) => table.sums)
    .map(({ name, kind, example, heading }) => {
      const description = `The total of the column “${heading}”.`;
      return { name, kind, value: example, description, strength: IN_TABLE, at: doc.tokens.length };
    });

  // A template's name is the same in every layout and language, so it takes the place of a caption that agrees with it.
  const guessed = guesses.flatMap((each): Sighting[] => {
    const [guess, { confidence, source }] = [sightingOf(each), each];
    const isInRows = guess?.kind === "text" && source?.box && tableAt(tables, source.page, source.box);
    if (!guess || (isInRows && isUsualTable(isInRows.name))) return [];
    const beside = pairs.filter((pair) => sameValue(pair, guess));
    // In a document of no common kind, an unknown caption is a better name than a guess.
    const isBetterNamed = ({ caption = "" }: Sighting) =>
      ANY_DOCUMENT.includes(each.field) && conceptsIn(caption).length === 0;
    const agreeing = beside.find((pair) => !contradicts(pair, guess) && !isBetterNamed(pair));
    if (beside.length > 0 && !agreeing) return [];
    const strength = Math.max(confidence, agreeing?.strength ?? 0);
    return confidence >= (agreeing ? 0 : LEAST_CONFIDENCE) ? [{ ...guess, strength }] : [];
  });

  // The learner looks for each field alone, and so may give one name or number to two of them.
  const isOutdone = (guess: Sighting) =>
    guess.kind === "text" && guessed.some((other) => other.strength > guess.strength && sameValue(other, guess));
  const kept = guessed.filter((guess) => !isOutdone(guess));
  const open = new Set([...phrases, ...inDoubt]);
  const others = [
    ...[pairs, sums, entitySightings(doc, (phrase) => open.has(phrase))],
    ...[proseSightings(doc), uncaptionedSightings(doc, [...phrases]), lastResorts(doc)],
  ].flat();
  for (const sighting of sortBy(others, [({ strength }) => -strength, "at"])) {
    // Two clear captions may well have one amount or date, as a total and what is due do.
    const isOwnField = sighting.kind !== "text" && sighting.strength >= 0.5;
    const isRepeat = (other: Sighting) =>
      sameValue(other, sighting) &&
      (!isOwnField || other.name === sighting.name || (other.at < 0 && !contradicts(sighting, other)));
    if (!sighting.name || !foldText(sighting.value) || kept.some(isRepeat)) continue;
    const name = ["", "_2", "_3", "_4"]
      .map((suffix) => sighting.name + suffix)
      .find((each) => kept.every((other) => other.name !== each));
    if (name === sighting.name) kept.push(sighting);
    else if (name) kept.push({ ...sighting, name, strength: Math.min(LEAST_STRENGTH, sighting.strength) });
  }
  return kept;
}
