import { sumBy } from "es-toolkit";
import { type Naming, stemsIn } from "@/lib/learning/features/names";
import { indexBy } from "@/lib/learning/index-by";
import { type Passage, passagesOf } from "@/lib/learning/spans/passages";
import { stemOf } from "@/lib/learning/spans/terms";
import { remember, type Token, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";

/** A description is written in plain words, and a document in formal ones. */
const PLAIN_AND_FORMAL = `end terminate expire cease cancel, start begin commence effective, pay paid payment payable,
  allow allowed permit permitted entitled, forbid forbidden prohibit prohibited, consent approval permission,
  buy purchase acquire, sell sale sold, buyer purchaser, seller vendor, landlord lessor, tenant lessee, lender creditor,
  borrower debtor, employee executive, employer company, client customer, contractor consultant provider, keep retain maintain,
  tell notify notice inform, fee charge price cost, salary wage compensation remuneration, holiday vacation leave,
  sublet sublease subletting, pet animal, repair maintenance, share disclose, delete destroy erase, licence license,
  revenue turnover sales, profit earnings income, spending expenditure expenses, staff employees, meeting meet held,
  attendees present attended, deadline due, place location located venue, founded established incorporated`
  .split(",")
  .map(stemsIn);

/** Words of a description that say how to answer, and not what to look for. */
const INSTRUCTING = stemsIn(`can could does do did has have must may will shall should whether how much many if to from
  other such just only their they there yes no not true false null value example format given stated named name document
  contract agreement party parties letter report under without be been yyyy yy mm dd m d e g`);

export const SHARE_STEPS = [0.3, 0.6, 0.9];
const PARTIAL_CREDIT = 0.7;

/** How far a word of the document stands for a word of the field. */
function creditOf(wanted: string, others: string[], stem: string): number {
  if (stem === wanted) return 1;
  const [short, long] = stem.length < wanted.length ? [stem, wanted] : [wanted, stem];
  const isInflected = short.length >= 4 && long.startsWith(short.replace(/[ey]$/, "")) && long !== "termin";
  return isInflected || others.includes(stem) ? PARTIAL_CREDIT : 0;
}

const wordsByStem = (doc: TokenizedDoc) =>
  remember(doc, "words by stem", () => {
    const stems = new Map<string, string[]>();
    return indexBy(doc.tokens, ({ term: { isWord, core, folded } }) => {
      if (!isWord) return [];
      if (!stems.has(core)) stems.set(core, core.includes("-") ? [stemOf(folded), ...stemsIn(core)] : [stemOf(folded)]);
      return stems.get(core) ?? [];
    });
  });

/** One word of a field's name or description, with the places that have it. A word that few passages have weighs more. */
type Sought = { weight: number; tokens: Map<Token, number>; passages: Map<Passage, number> };

function seek(doc: TokenizedDoc, wanted: string): Sought {
  const { all, passageOf } = passagesOf(doc);
  const others = PLAIN_AND_FORMAL.filter((group) => group.includes(wanted)).flat();
  const [tokens, passages] = [new Map<Token, number>(), new Map<Passage, number>()];
  for (const [stem, places] of wordsByStem(doc)) {
    const credit = creditOf(wanted, others, stem);
    for (const token of credit > 0 ? places : []) {
      tokens.set(token, Math.max(credit, tokens.get(token) ?? 0));
      passages.set(passageOf[token.index], Math.max(credit, passages.get(passageOf[token.index]) ?? 0));
    }
  }
  return { weight: Math.log(1 + (all.length + 10) / (passages.size + 3)), tokens, passages };
}

/** Each is a share, from 0 to 1, of the field's words by their weight. */
export type Relevance = {
  named: (passage: Passage) => number;
  described: (passage: Passage) => number;
  /** Of the name, in the passage's headings. */
  headed: (passage: Passage) => number;
  /** All three together, by which passages are put in order. */
  overall: (passage: Passage) => number;
  /** Of the name, in some words. */
  namedIn: (tokens: Token[]) => number;
  /** Whether a token is a word of the name or of the description. */
  isSought: (token: Token) => boolean;
};

/** How well the passages of a document match what a field is called. */
export const relevanceOf = (doc: TokenizedDoc, naming: Naming): Relevance =>
  remember(doc, `relevance ${JSON.stringify(naming)}`, () => {
    const telling = (stems: string[]) => stems.filter((stem) => !INSTRUCTING.includes(stem));
    const [name, description] = [naming.name, naming.description].map((stems) =>
      telling(stems).map((stem) => remember(doc, `sought ${stem}`, () => seek(doc, stem))),
    );
    const share = (words: Sought[], creditFor: (word: Sought) => number) =>
      sumBy(words, (word) => word.weight * creditFor(word)) / (sumBy(words, ({ weight }) => weight) || 1);
    const within = (words: Sought[], passages: Passage[]) =>
      share(words, (word) => passages.reduce((best, passage) => Math.max(best, word.passages.get(passage) ?? 0), 0));
    const both = [...name, ...description];
    const named = (passage: Passage) => within(name, [passage]);
    const described = (passage: Passage) => (description.length > 0 ? within(both, [passage, ...passage.headings]) : 0);
    const headed = (passage: Passage) => within(name, passage.headings);
    return {
      named,
      described,
      headed,
      overall: (passage) => named(passage) + 1.5 * described(passage) + 0.6 * headed(passage),
      namedIn: (tokens) =>
        share(name, (word) => tokens.reduce((best, token) => Math.max(best, word.tokens.get(token) ?? 0), 0)),
      isSought: (token) => both.some(({ tokens }) => tokens.has(token)),
    };
  });
