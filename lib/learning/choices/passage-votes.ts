import { truncate } from "es-toolkit/compat";
import type { Page } from "@/lib/documents/page";
import { type Naming, stemsIn } from "@/lib/learning/features/names";
import { clauseCues } from "@/lib/learning/features/prose/cues";
import { relevanceOf } from "@/lib/learning/features/prose/relevance";
import { isMostlyProse, type Passage, passagesOf } from "@/lib/learning/spans/passages";
import { stemOf } from "@/lib/learning/spans/terms";
import { remember, type TokenizedDoc, tokenize } from "@/lib/learning/spans/tokenized-doc";
import { readBoolean } from "@/lib/values/text";
import type { Ground, Vote } from "./prior";

type Question = { naming: Naming; choices?: string[]; member?: string };

const MOST_PASSAGES = 6;
const NEGATION = /\b(?:not|no|never|neither|nor|nothing|cannot|prohibited|forbidden|nicht|keine?|pas|aucune?)\b/;
/** A question with one of these asks whether something is ruled out, so that a sentence with "not" says yes. */
const RESTRICTING = stemsIn(
  "non anti no not prohibit forbid forbidden restrict ban barred prevent require required limit",
);

const holding = (grounds: Partial<Record<Ground & string, boolean>>) =>
  (Object.keys(grounds) as (Ground & string)[]).filter((ground) => grounds[ground]);

function shown({ tokens }: Passage): Pick<Vote, "at" | "says"> {
  const { page } = tokens[0].phrase.line;
  const text = tokens.map(({ term, glued }) => (glued ? "" : " ") + term.text).join("");
  return {
    at: { page, boxes: tokens.filter(({ phrase }) => phrase.line.page === page) },
    says: `The document says “${truncate(text.trim(), { length: 240, separator: " ", omission: "…" })}”`,
  };
}

const wordsFor = ({ tokens }: Passage, value: Vote["value"]): Ground[] =>
  [...new Set(tokens.flatMap(({ term }) => (term.isWord && term.folded.length > 2 ? stemOf(term.folded) : [])))].map(
    (stem) => ["passageWord", `${stem} for ${value}`],
  );

const best = (sentences: Passage[], score: (passage: Passage) => number) =>
  sentences
    .map((passage) => ({ passage, score: score(passage) }))
    .filter(({ score }) => score > 0.3)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_PASSAGES)
    .map(({ passage }) => passage);

function matchOf(doc: TokenizedDoc, naming: Naming, passage: Passage): Ground[] {
  const { named, described, headed } = relevanceOf(doc, naming);
  return holding({
    "passage partly names it": named(passage) >= 0.45,
    "passage names it": named(passage) >= 0.7,
    "passage partly fits the description": described(passage) >= 0.35,
    "passage fits the description": described(passage) >= 0.55,
    "section names it": headed(passage) >= 0.45,
  });
}

/** Yes needs a passage that says so. No follows from one that denies it, or from silence. */
function yesOrNoVotes(doc: TokenizedDoc, naming: Naming, yes: Vote["value"], no: Vote["value"]): Vote[] {
  const cues = clauseCues(naming);
  const { overall } = relevanceOf(doc, naming);
  const isRestriction = [...naming.name, ...naming.description].some((stem) => RESTRICTING.includes(stem));
  const says = (cue: RegExp | undefined, { text }: Passage) => cue?.test(text) ?? false;
  const worth = (passage: Passage) =>
    overall(passage) + (says(cues?.states, passage) ? (says(cues?.unlike, passage) ? 1.5 : 3) : 0);
  const votes = best(passagesOf(doc).sentences, worth).map((passage, place): Vote => {
    const isStated = says(cues?.states, passage);
    const isDenied = cues ? says(cues.denies, passage) : !isRestriction && says(NEGATION, passage);
    const value = isDenied ? no : yes;
    const clause = holding({
      "passage after the best": place > 0,
      "worded as the clause": isStated || (!!cues && isDenied),
      "not worded as the clause": !!cues && !isStated && !isDenied,
      "worded as another clause": !isDenied && says(cues?.unlike, passage),
      "headed as the clause": passage.headings.some((heading) => says(cues?.heading, heading)),
    });
    const match = matchOf(doc, naming, passage);
    return { ...shown(passage), value, features: ["passage", ...match, ...clause, ...wordsFor(passage, value)] };
  });
  return [...votes, { value: no, features: ["silence"], says: "No passage of the document says so." }];
}

/** A passage speaks for the choices that it mentions, and labels may teach what else it stands for. */
function oneOfVotes(doc: TokenizedDoc, naming: Naming, choices: string[]): Vote[] {
  const { overall } = relevanceOf(doc, naming);
  return choices.flatMap((value) => {
    const { named } = relevanceOf(doc, { name: stemsIn(value), description: [] });
    return best(passagesOf(doc).sentences, (passage) => overall(passage) + named(passage)).map((passage, place) => {
      const mention = holding({
        "passage after the best": place > 0,
        "passage mentions the answer": named(passage) >= 0.7,
        "passage lacks the answer": named(passage) < 0.7,
      });
      const features: Ground[] = ["passage", ...matchOf(doc, naming, passage), ...mention, ...wordsFor(passage, value)];
      return { ...shown(passage), value, features };
    });
  });
}

/** The grounds that the sentences of a contract, a letter or a report give. A form gives none. */
export function passageVotes(question: Question, pages: Page[]): Vote[] {
  const doc = tokenize(pages);
  if (!isMostlyProse(doc)) return [];
  const { naming, choices, member } = question;
  return remember(doc, `passage votes ${JSON.stringify([naming, choices, member])}`, () => {
    if (!choices) return yesOrNoVotes(doc, member ? { name: stemsIn(member), description: [] } : naming, true, false);
    const [yes, no] = [true, false].map((said) => choices.find((choice) => readBoolean(choice) === said));
    return yes && no ? yesOrNoVotes(doc, naming, yes, no) : oneOfVotes(doc, naming, choices);
  });
}
