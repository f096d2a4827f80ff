import { fieldPatch } from "@/lib/config/patch";
import { readQuantity } from "@/lib/learning/spans/locate";
import { isChoice } from "@/lib/schema/targets";
import { inferKind } from "@/lib/values/infer-kind";
import { KINDS } from "@/lib/values/kinds/kinds";
import { readNumber } from "@/lib/values/numbers";
import type { FieldDiagnosis, Hypothesis, Idea, Observation } from "./diagnosis";
import { errorPatterns } from "./error-patterns";
import { tableIdeas } from "./table-hypotheses";

/**
 * Any change to a ranker's weights moves a value or two by chance, and dozens are tried. This much evidence takes at
 * least two documents mended and none spoiled, or more of both.
 */
const EVIDENCE = 1.4;
/** Fewer errors than this could not give that evidence. */
const FEWEST_ERRORS = 2;

function valueIdeas(diagnosis: FieldDiagnosis): Idea[] {
  const { path } = diagnosis.target;
  const { missing, invented, format, swapped, edges, recalled, slip, elsewhere } = errorPatterns(diagnosis);
  const unfound = [...elsewhere, ...recalled, ...missing];
  const about = (errors: Observation[], seen: string, ...ideas: Omit<Idea, "errors" | "seen">[]) =>
    ideas.map((idea) => ({ ...idea, errors, seen }));

  const labelled = diagnosis.cells.filter(({ expected }) => expected !== null);
  const kind = inferKind(labelled.map(({ expected }) => expected));
  const lost = unfound.length >= labelled.length / 4 ? [...unfound, ...edges] : [];
  const allAre = (reads: (text: string) => unknown) => labelled.every(({ expected }) => reads(String(expected)));
  const isCodes = allAre((text) => /\d/.test(text) && !readQuantity(text));
  const possible = {
    text: isCodes || kind !== "text",
    code: isCodes && kind !== "date",
    number: kind === "text" && allAre(readNumber),
  };
  const otherReadings = (["text", "code", "number"] as const).filter((readAs) => possible[readAs]);

  return [
    ...about(missing, "were left blank though labelled", {
      title: `Leave ${path} blank less readily`,
      because: "The best candidate may be right even when it scores low.",
      learner: { blanks: "rarely" },
      odds: 0.6,
    }),
    ...about(invented, "were given where the label has none", {
      title: `Leave ${path} blank more readily`,
      because: "A weak candidate should lose to a blank.",
      learner: { blanks: "readily" },
      odds: 0.6,
    }),
    ...about(
      swapped,
      "have day and month the wrong way round",
      ...(["day-first", "month-first"] as const).map((dayOrder) => ({
        title: `Read ${path} ${dayOrder}`,
        because: "One fixed order may suit the documents whose own dates do not tell.",
        learner: { dayOrder },
        odds: 0.5,
      })),
    ),
    ...about([...format, ...recalled, ...slip], "are spelled otherwise than their labels", {
      title: `Keep ${path} as it is read`,
      because: "Taking the spelling of a value seen before may be what changed them.",
      learner: { spelling: "as read" },
      odds: kind === "text" ? 0.3 : 0,
    }),
    ...about(
      lost,
      "were not found",
      ...otherReadings.map((readAs) => ({
        title: `Look for ${path} as ${readAs === "text" ? "text" : `a ${readAs}`}`,
        because: "They may not be printed as the kind of value that is being looked for.",
        learner: { readAs },
        odds: 0.3,
      })),
    ),
  ];
}

function ideasFor(diagnosis: FieldDiagnosis): Idea[] {
  const { field } = diagnosis.target;
  const item = field.kind === "list" ? field.item : field;
  if (item.kind === "group") return tableIdeas(diagnosis);
  return item.kind !== "list" && KINDS[item.kind].inLists && !isChoice(item) ? valueIdeas(diagnosis) : [];
}

/** What might mend the errors of a learned value, list or table. */
export function fieldHypotheses(diagnosis: FieldDiagnosis): Hypothesis[] {
  const { target, cells } = diagnosis;
  return ideasFor(diagnosis)
    .filter((idea) => idea.odds > 0 && idea.errors.length >= FEWEST_ERRORS)
    .map(
      ({ title, errors: { length }, seen, because, learner, odds }): Hypothesis => ({
        key: `${target.path}: ${JSON.stringify(learner)}`,
        title,
        reason: `${length} of ${cells.length} values ${seen}. ${because}`,
        patch: fieldPatch(target.path, { learner }),
        promise: length * odds,
        evidence: EVIDENCE,
      }),
    );
}
