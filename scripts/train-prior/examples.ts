import { traitsOf } from "@/lib/learning/features/prior";
import { senseOf } from "@/lib/learning/features/sense";
import { spanQuery } from "@/lib/learning/features/span-query";
import { chooseCandidateType, chooseHolds } from "@/lib/learning/fields/choose-candidate-type";
import type { Query } from "@/lib/learning/ranker/query";
import { candidatesOf } from "@/lib/learning/spans/candidates";
import { locate } from "@/lib/learning/spans/locate";
import { tokenize } from "@/lib/learning/spans/tokenized-doc";
import { isChoice, targetsOf } from "@/lib/schema/targets";
import { type Scalar, valueAt } from "@/lib/values/json";
import { Dice } from "./generator/dice";
import { generateDocument, generateProject } from "./generator/generate";

/** One field of one document. `answers` are the options that give its value, or "none" if it has none. */
export type Example = { traits: ReturnType<typeof traitsOf>; query: Required<Query>; answers: number[] };

/** Words have the most candidates by far, so a document teaches only a few such fields. */
const MOST_TEXTS = 5;

/** The single values of a generated document, each asked for as a project with no labels would, or as one with some. */
export function examplesFrom(number: number): Example[] {
  const project = generateProject(number);
  const { pages, values } = generateDocument(project);
  const [doc, dice] = [tokenize(pages), new Dice(number)];
  let texts = 0;
  return dice.shuffle(targetsOf(project.schema)).flatMap(({ names, field }) => {
    if (field.kind === "list" || isChoice(field)) return [];
    const label = valueAt(values, names) as Scalar;
    const sense = senseOf(names, field.description);
    const labels = label !== null && dice.chance(0.25) ? [label] : [];
    const type = chooseCandidateType({ field, naming: sense, labels, settings: {} });
    if (type.as === "text" && ++texts > MOST_TEXTS) return [];
    const candidates = candidatesOf(doc, type);
    const options = label === null ? [candidates.spans.length] : locate(candidates, label);
    if (options.length === 0) return [];
    const naming = {
      ...sense,
      holds: chooseHolds(
        sense.holds,
        type,
        labels.map(() => ({ candidates, options })),
      ),
    };
    return { traits: traitsOf(naming, type), query: spanQuery(candidates, naming), answers: options };
  });
}
