import { intersection, sortBy } from "es-toolkit";
import { middleY } from "@/lib/documents/geometry";
import { CONCEPTS, conceptsIn } from "@/lib/learning/lexicon/lexicon";
import type { Phrase, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { foldText } from "@/lib/values/text";
import type { Guess } from "./by-template";
import { captionsOf } from "./captions";
import { proseSightings } from "./in-prose";
import { pairsIn, sightingsOf } from "./pairs";
import { entitySightings, ownerAt } from "./parties";
import { isSameValue, type Sighting } from "./proposal";
import { isSum, type SeenTable } from "./tables";

/** Weaker sightings are mostly words that happen to stand side by side. */
const LEAST_STRENGTH = 0.3;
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

/** Whether a phrase is outside the rows of every table. The sums under a table are no rows. */
function isOutside(doc: TokenizedDoc, tables: SeenTable[], phrase: Phrase): boolean {
  const { page, phrases } = phrase.line;
  const y = middleY(phrase);
  const table = tables.find(
    ({ box, ...each }) => each.page === page && y > box.y0 && y < box.y1 && phrase.x1 > box.x0 && phrase.x0 < box.x1,
  );
  if (!table) return true;
  const isSumLine = phrases.some((each) => captionsOf(doc, each).some((c) => c.known === 1 && isSum(c.concepts)));
  return isSumLine && phrase.y0 > table.box.y0 + 2 * doc.textHeight;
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

/** All the single values that one document sets out, each under one name, the strongest first. */
export function sightValues(doc: TokenizedDoc, tables: SeenTable[], guesses: Guess[]): Sighting[] {
  const phrases = new Set(doc.lines.flatMap((line) => line.phrases).filter((each) => isOutside(doc, tables, each)));
  const pairs = captioned(doc, [...phrases]).filter(({ strength }) => strength >= LEAST_STRENGTH);

  // A template's name is the same in every layout and language, so it takes the place of a caption that agrees with it.
  const guessed = guesses.flatMap(({ field: { name, kind, description }, value, confidence }): Sighting[] => {
    if (kind === "list" || kind === "group") return [];
    const guess = { name, kind, description, value: String(value).replaceAll("\n", " "), strength: confidence, at: -1 };
    const beside = pairs.filter((pair) => sameValue(pair, guess));
    const agreeing = beside.find((pair) => !contradicts(pair, guess));
    if (beside.length > 0 && !agreeing) return [];
    const strength = Math.max(confidence, agreeing?.strength ?? 0);
    return confidence >= (agreeing ? 0 : LEAST_CONFIDENCE) ? [{ ...guess, strength }] : [];
  });

  // The learner looks for each field alone, and so may give one name or number to two of them.
  const isOutdone = (guess: Sighting) =>
    guess.kind === "text" && guessed.some((other) => other.strength > guess.strength && sameValue(other, guess));
  const kept = guessed.filter((guess) => !isOutdone(guess));
  const others = [...pairs, ...entitySightings(doc, (phrase) => phrases.has(phrase)), ...proseSightings(doc)];
  for (const sighting of sortBy(others, [({ strength }) => -strength, "at"])) {
    // Two captions may well have one amount or date, as a total and what is due do.
    const isRepeat = (other: Sighting) =>
      sameValue(other, sighting) &&
      (sighting.kind === "text" || other.name === sighting.name || (other.at < 0 && !contradicts(sighting, other)));
    if (!sighting.name || !foldText(sighting.value) || kept.some(isRepeat)) continue;
    const isTaken = (name: string) => kept.some((other) => other.name === name);
    const second = { ...sighting, name: `${sighting.name}_2`, strength: Math.min(0.35, sighting.strength) };
    if (!isTaken(sighting.name)) kept.push(sighting);
    else if (!isTaken(second.name) && sighting.strength >= 0.36) kept.push(second);
  }
  return kept;
}
