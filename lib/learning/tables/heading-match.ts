import { sumBy } from "es-toolkit";
import { conceptsAt } from "@/lib/learning/features/meanings";
import { FILLERS } from "@/lib/learning/features/names";
import type { Part, Sense } from "@/lib/learning/features/sense";
import { CONCEPTS, type Concept, plainWord } from "@/lib/learning/lexicon/lexicon";
import { stemOf } from "@/lib/learning/spans/terms";
import type { Token, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { foldText, similarity } from "@/lib/values/text";

/** What may head a column in place of what its name means. Captions of single values are held to less. */
const STAND_INS: Partial<Record<Concept, Concept[]>> = {
  description: ["item", "name", "service", "subject", "title", "transaction", "notes", "test"],
  name: ["description", "item", "title", "service"],
  item: ["description", "name", "service"],
  method: ["description"],
  amount: ["net", "gross", "fee"],
  total: ["net", "gross"],
  quantity: ["package", "time", "unit", "usage"],
  sku: ["identifier", "item"],
  identifier: ["sku", "position"],
  position: ["identifier", "item"],
  result: ["amount"],
};
const CREDITS = { same: 1, alike: 0.8, near: 0.65 };

/** Whether a short word is another with letters left out, as “Amt” and “Wgt” are. */
const abbreviates = (short: string, long: string) =>
  short.length < long.length &&
  short[0] === long[0] &&
  /^\p{L}{2,}$/u.test(short) &&
  (long.startsWith(short) || (short.length > 2 && new RegExp(`^${[...short].join("[aeiou]*")}`).test(long)));

const isSpeltAlike = (a: string, b: string) =>
  abbreviates(a, b) || abbreviates(b, a) || (Math.min(a.length, b.length) >= 5 && similarity(a, b) >= 0.66);

function creditFor({ stem, concept }: Part, word: string, concepts: Concept[]): number {
  const own = stemOf(word);
  if (own === stem || (concept && concepts.includes(concept))) return CREDITS.same;
  if (concept && concepts.length > 0) {
    const near = [...(CONCEPTS[concept].near?.split(" ") ?? []), ...(STAND_INS[concept] ?? [])];
    return concepts.some((each) => near.includes(each)) ? CREDITS.near : 0;
  }
  return (stem.length >= 4 && word.includes(stem)) || isSpeltAlike(plainWord(own), stem) ? CREDITS.alike : 0;
}

/** From 0 to 1: how much of a name some words say, how many of them it or its description explains, and both in one. */
export type Match = { named: number; explained: number; score: number };
export type Matcher = (words: Token[]) => Match;

const NO_MATCH: Match = { named: 0, explained: 0, score: 0 };

/** Makes the function that says how well some of a document's words head a column or a table of this sense. */
export function matcherOf(doc: TokenizedDoc, sense: Sense): Matcher {
  const { parts, description, described, name } = sense;
  const conceptsOf = conceptsAt(doc);
  const whole = sumBy(parts, ({ weight }) => weight) || 1;
  const quoted = sense.quoted.map(foldText);
  const initials = name.map((stem) => stem[0]).join("");
  const known = new Map<string, { credits: number[]; explained: number }>();

  function judge({ term, index }: Token) {
    const concepts = conceptsOf[index];
    const key = concepts.length > 0 ? `${term.folded} ${concepts}` : term.folded;
    let word = known.get(key);
    if (!word) {
      const isInitials = initials.length > 1 && term.folded === initials;
      const credits = parts.map((part) => (isInitials ? CREDITS.alike : creditFor(part, term.folded, concepts)));
      const isDescribed =
        description.includes(stemOf(term.folded)) || concepts.some((each) => described.includes(each));
      word = { credits, explained: Math.max(Number(isDescribed), ...credits) };
      known.set(key, word);
    }
    return word;
  }

  return (tokens) => {
    const telling = tokens.filter(
      ({ term, index }) => conceptsOf[index].length > 0 || (term.folded !== "" && !FILLERS.has(term.folded)),
    );
    if (telling.length === 0) return NO_MATCH;
    if (quoted.includes(tokens.map(({ term }) => term.folded).join(""))) return { named: 1, explained: 1, score: 1 };
    const words = telling.map(judge);
    const named =
      sumBy(parts, ({ weight }, at) => weight * Math.max(...words.map(({ credits }) => credits[at]))) / whole;
    const explained = sumBy(words, (word) => word.explained) / words.length;
    return { named, explained, score: 0.55 * named + 0.45 * explained };
  };
}
