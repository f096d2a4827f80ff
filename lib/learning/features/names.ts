import { once, sum, words } from "es-toolkit";
import type { Sheet, Token } from "@/lib/learning/spans/sheet";
import { stemOf } from "@/lib/learning/spans/terms";
import { foldText } from "@/lib/values/text";
import { captionsOf } from "./captions";
import { Clue, clue, pushSteps } from "./clues";

/** What a field is called: the words of its name and of the groups it is in, and those of its description. */
export type Naming = { name: string[]; description: string[] };

/** Words that forms use for one another, in a few languages. */
const SYNONYMS = [
  "number num no nr nbr # id ref reference numero nummer code",
  "date dates dated day datum fecha data",
  "total amount sum gesamt summe betrag importe montant totale totaal",
  "invoice inv bill rechnung facture factura fattura factuur",
  "tax vat gst mwst ust tva iva btw",
  "due payable pay fällig échéance vencimiento",
  "customer client buyer bill billed sold kunde cliente",
  "vendor supplier seller merchant from",
  "order po bestellung commande pedido",
  "from start begin beginning",
  "to end until through expiry expiration expires",
  "phone tel telephone mobile",
  "quantity qty",

  "account acct",
  "issue issued",
].map((line) => line.split(" ").map(stemOf));

/** Words that many fields share, and that so say less about which is meant. */
const COMMON = new Set([...SYNONYMS[0], ...SYNONYMS[1], "amount", "name", "from", "to", "start", "end", "value"]);
const FILLERS = new Set(
  "a an and any are as at be by for in is it its of on one or that the this was what when where which who with".split(
    " ",
  ),
);

const stemsOf = (text: string) =>
  words(text)
    .map(foldText)
    .filter((word) => word !== "" && !FILLERS.has(word))
    .map(stemOf);

export function namingOf(names: string[], description = ""): Naming {
  const name = [...new Set(stemsOf(names.join(" ")))];
  return { name, description: [...new Set(stemsOf(description))].filter((stem) => !name.includes(stem)) };
}

/** The distinct stems of a text's words, as a name would have them. */
export const stemsIn = (text: string): string[] => namingOf([text]).name;

export const NameDetail = {
  otherWord: 0,
  described: 1,
  inValue: 2,
  distant: 3,
  onlyName: 4,
  inSentence: 5,
  overBlock: 6,
};
export const NAME_STEPS = [0.15, 0.4, 0.6, 0.8];
const SENTENCE = 25;
const SYNONYM_CREDIT = 0.75;

/** Makes the function that says how well the captions of a token match a field's name. */
export function nameFeatures(sheet: Sheet, naming: Naming): (index: number, features: number[]) => void {
  const importance = naming.name.map((stem) => (COMMON.has(stem) ? 0.5 : 1));
  const whole = sum(importance);
  const synonyms = naming.name.map((stem) => SYNONYMS.filter((group) => group.includes(stem)).flat());
  const known = new Map<number, { credits: number[] | null; described: boolean }>();

  const matchOf = ({ term }: Token) => {
    let match = known.get(term.symbol);
    if (!match) {
      const stem = term.isWord ? stemOf(term.folded) : term.text.includes("#") ? "#" : "";
      const credits = naming.name.map((word, i) => {
        if (word === stem || (word.length >= 5 && term.isWord && term.folded.includes(word))) return 1;
        const beginsAlike = (stem.length >= 3 && word.startsWith(stem)) || (word.length >= 4 && stem.startsWith(word));
        return beginsAlike || synonyms[i].includes(stem) ? SYNONYM_CREDIT : 0;
      });
      match = { credits: credits.some(Boolean) ? credits : null, described: naming.description.includes(stem) };
      known.set(term.symbol, match);
    }
    return match;
  };

  const pushMatch = (features: number[], kind: number, caption: Token[]): boolean => {
    if (caption.some((token) => matchOf(token).described)) features.push(clue(Clue.nameDetail, NameDetail.described));
    if (!caption.some((token) => matchOf(token).credits)) return false;
    const matches = caption.map(matchOf);
    let score = 0;
    for (const [i, part] of importance.entries()) score += part * Math.max(...matches.map((m) => m.credits?.[i] ?? 0));
    pushSteps(features, kind, score / whole, NAME_STEPS);
    const others = matches.filter(({ credits, described }) => !credits && !described).length;
    features.push(clue(Clue.nameDetail, others > 0 ? NameDetail.otherWord : NameDetail.onlyName));
    return true;
  };

  const lastNamed = once(() => {
    let last = -Infinity;
    return sheet.tokens.map((token) => {
      const before = last;
      if (matchOf(token).credits) last = token.index;
      return before;
    });
  });

  return (index, features) => {
    const { left, skipped, above, heading } = captionsOf(sheet, index);
    if (pushMatch(features, Clue.nameLeft, left) && skipped > 0)
      features.push(clue(Clue.nameDetail, NameDetail.distant));
    if (sheet.tokens[index].phrase.isProse && index - lastNamed()[index] <= SENTENCE)
      features.push(clue(Clue.nameDetail, NameDetail.inSentence));
    if (naming.name.length > 1 && left.length === 0 && heading.some((token) => matchOf(token).credits))
      features.push(clue(Clue.nameDetail, NameDetail.overBlock));
    // Words beside a figure are that figure's caption.
    if (!above.some(({ term }) => term.hasDigit)) pushMatch(features, Clue.nameAbove, above);
    if (matchOf(sheet.tokens[index]).credits) features.push(clue(Clue.nameDetail, NameDetail.inValue));
  };
}
