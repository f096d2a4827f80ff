import { once, sum, words } from "es-toolkit";
import { z } from "zod";
import { type FieldFeature, fieldFeature, pushSteps } from "@/lib/learning/registry/registry";
import { stemOf } from "@/lib/learning/spans/terms";
import type { Token, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { foldText } from "@/lib/values/text";
import { captionsOf } from "./captions";
import { COMMON_STEMS, synonymsOf } from "./lexicon";

/** What a field is called: the words of its name and of the groups it is in, and those of its description. */
export const namingSchema = z.strictObject({ name: z.array(z.string()), description: z.array(z.string()) });
export type Naming = z.infer<typeof namingSchema>;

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

export const NAME_STEPS = [0.15, 0.4, 0.6, 0.8];
const SENTENCE = 25;
const SYNONYM_CREDIT = 0.75;

/** Makes the function that says how well the captions of a token match a field's name. */
export function nameFeatures(doc: TokenizedDoc, naming: Naming): (index: number, features: number[]) => void {
  const importance = naming.name.map((stem) => (COMMON_STEMS.has(stem) ? 0.5 : 1));
  const whole = sum(importance);
  const synonyms = naming.name.map(synonymsOf);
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

  const pushMatch = (features: number[], name: FieldFeature, caption: Token[]): boolean => {
    if (caption.some((token) => matchOf(token).described)) features.push(fieldFeature("nameDetail.described"));
    if (!caption.some((token) => matchOf(token).credits)) return false;
    const matches = caption.map(matchOf);
    let score = 0;
    for (const [i, part] of importance.entries()) score += part * Math.max(...matches.map((m) => m.credits?.[i] ?? 0));
    pushSteps(features, name, score / whole, NAME_STEPS);
    const others = matches.filter(({ credits, described }) => !credits && !described).length;
    features.push(fieldFeature(others > 0 ? "nameDetail.otherWord" : "nameDetail.onlyName"));
    return true;
  };

  const lastNamed = once(() => {
    let last = -Infinity;
    return doc.tokens.map((token) => {
      const before = last;
      if (matchOf(token).credits) last = token.index;
      return before;
    });
  });

  return (index, features) => {
    const { left, skipped, above, heading } = captionsOf(doc, index);
    if (pushMatch(features, "nameLeft", left) && skipped > 0) features.push(fieldFeature("nameDetail.distant"));
    if (doc.tokens[index].phrase.isProse && index - lastNamed()[index] <= SENTENCE)
      features.push(fieldFeature("nameDetail.inSentence"));
    if (naming.name.length > 1 && left.length === 0 && heading.some((token) => matchOf(token).credits))
      features.push(fieldFeature("nameDetail.overBlock"));
    // Words beside a figure are that figure's caption.
    if (!above.some(({ term }) => term.hasDigit)) pushMatch(features, "nameAbove", above);
    if (matchOf(doc.tokens[index]).credits) features.push(fieldFeature("nameDetail.inValue"));
  };
}
