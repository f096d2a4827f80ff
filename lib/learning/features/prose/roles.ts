import { countBy } from "es-toolkit";
import { entitiesIn, kindsAt, maskOf } from "@/lib/learning/spans/entities/entities";
import { passagesOf } from "@/lib/learning/spans/passages";
import { foldedText } from "@/lib/learning/spans/span";
import { remember, type Token, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";

const NAMES = maskOf(["person", "organization"]);
/** In tokens: a party's description and address may stand between its name and its short name. */
const REACH = { name: 45, other: 5, term: 5 };
const opensQuote = ({ term }: Token) => /["“„«]/.test(term.lead);
const closesQuote = ({ term }: Token) => /["”“»]/.test(term.trail);

/** The term that a value which ends at this token is given: `Acme Inc., of Leeds (the "Landlord")`, or `Acme Inc., as Lender`. */
export function termAfter(doc: TokenizedDoc, last: number): Token[] {
  const { passageOf, placeOf } = passagesOf(doc);
  const { starts, ends, covers } = kindsAt(doc);
  const { tokens } = passageOf[last];
  const from = placeOf[last] + 1;
  if (tokens[from]?.term.text === "as" && tokens[from + 1] && !tokens[from + 1].term.isLowerCase)
    return tokens.slice(from + 1, from + 3).filter(({ term }) => !term.isLowerCase);
  const isName = (ends[last] & NAMES) !== 0;
  let isAside = false;
  for (let at = from; at < Math.min(tokens.length, from + (isName ? REACH.name : REACH.other)); at++) {
    const token = tokens[at];
    isAside ||= token.term.lead.includes("(") || /^(?:herein|referred|nachfolgend|ciaprès)/.test(token.term.folded);
    if (isAside && opensQuote(token)) {
      const term = tokens.slice(at, at + REACH.term);
      return term.slice(0, term.findIndex(closesQuote) + 1 || 1);
    }
    // The term is another's from here on.
    const isPlace = covers[token.index] & maskOf(["address"]);
    if (!isAside && ((starts[token.index] & NAMES && !isPlace) || (!isName && token.term.hasDigit))) break;
  }
  return [];
}

/** The term that a sentence defines, if a value that begins at this token is its meaning: `"Rent" means $900`. */
export function termBefore(doc: TokenizedDoc, first: number): Token[] {
  const { passageOf, placeOf } = passagesOf(doc);
  const before = passageOf[first].tokens.slice(Math.max(0, placeOf[first] - 12), placeOf[first]);
  const verb = before.findLastIndex(({ term }) => /^(?:means?|bedeutet|désigne)$/.test(term.folded));
  return verb < 0 || before.length - verb > 5 ? [] : before.slice(0, verb).slice(-REACH.term);
}

/** How often a document uses the rarest word of a term. */
export function usesOf(doc: TokenizedDoc, term: Token[]): number {
  const uses = remember(doc, "uses", () => countBy(doc.tokens, (token) => token.term.symbol));
  return Math.min(...term.map((token) => uses[token.term.symbol]));
}

const SALUTATION =
  /^(?:dear|ladies and gentlemen|gentlemen|to whom it|sehr geehrte|liebe|madame,|monsieur,|chère?|estimad|geachte)/;
const CLOSING =
  /^(?:(?:very )?(?:sincerely|truly)|yours|(?:kind|best|warm) (?:regards|wishes)|regards|respectfully|mit freundlichen|cordialement|atentamente|met vriendelijke)/;

const OFFICE = /\b(?:president|officer|director|manager|secretary|ceo|cfo|partner|geschäftsführer)\b/;

export type Role = "signs" | "signsForAnother" | "isSignedFor" | "isAddressed" | "closesLetter";

/** The parts that people and organizations play in a letter or a signature block, by their names' folded text. */
export const rolesIn = (doc: TokenizedDoc): Map<string, Set<Role>> =>
  remember(doc, "roles", () => {
    const { all, passageOf } = passagesOf(doc);
    const lineOf = (cue: RegExp) => all.find(({ text }) => cue.test(text))?.tokens[0].phrase.line.index ?? Number.NaN;
    const [salutation, closing] = [lineOf(SALUTATION), lineOf(CLOSING)];
    const roles = new Map<string, Set<Role>>();
    for (const entity of entitiesIn(doc)) {
      const { phrase, index } = doc.tokens[entity.first];
      if (!(maskOf([entity.kind]) & NAMES) || passageOf[index].sentence >= 0) continue;
      const key = foldedText(doc, entity);
      const own = roles.get(key) ?? new Set();
      roles.set(key, own);
      const { line, above, below } = phrase;
      const opens = (cue: RegExp, ...phrases: (typeof above | undefined)[]) =>
        phrases.some((each) =>
          each?.line.phrases.some(({ first, x0 }) => Math.abs(x0 - each.x0) < 0.15 && cue.test(passageOf[first].text)),
        );
      if (entity.kind === "organization") {
        if (opens(/^(?:by\b|\/s\/)/, below, below?.below)) own.add("isSignedFor");
      } else if (opens(/^(?:by|its|title)\b/, phrase, above, below)) own.add("signsForAnother");
      else if (opens(/^(?:\/s\/|_{3}|signature|signed)/, phrase, above)) {
        const isForBody = [above, above?.above, below, below?.below].some(
          (near) => near && kindsAt(doc).starts[near.first] & maskOf(["organization"]),
        );
        own.add(isForBody || opens(OFFICE, below, below?.below) ? "signsForAnother" : "signs");
      }
      if (line.index <= salutation && line.index >= salutation - 8 && !opens(/^att/, phrase)) own.add("isAddressed");
      if (line.index > closing && line.index <= closing + 4) own.add("closesLetter");
    }
    return roles;
  });
