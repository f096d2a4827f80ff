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
const SURE = 0.8;

function valueIdeas(diagnosis: FieldDiagnosis): Idea[] {
  const { path } = diagnosis.target;
  const { missing, invented, format, swapped, edges, recalled, slip, elsewhere } = errorPatterns(diagnosis);
  const misplaced = [...elsewhere, ...recalled];
  const unfound = [...misplaced, ...missing];
  const chosenBadly = [...unfound, ...edges, ...invented];
  const sure = chosenBadly.filter(({ evidence }) => (evidence?.confidence ?? 0) >= SURE);
  const unsure = chosenBadly.filter((error) => !sure.includes(error));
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
    ...about(
      missing,
      "were left blank though labelled",
      {
        title: `Leave ${path} blank less readily`,
        because: "The best candidate may be right even when it scores low.",
        learner: { blanks: "rarely" },
        odds: 0.6,
      },
      {
        title: `Never leave ${path} blank`,
        because: "Where nearly every document has a value, a doubtful one beats none.",
        learner: { blanks: "never" },
        odds: diagnosis.target.field.kind === "list" ? 0 : 0.3,
      },
    ),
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
    ...about(edges, "begin or end a word off", {
      title: `Lean on the edges and words of ${path} itself`,
      because: "The place is found, and the value's own shape says where it stops.",
      learner: { trust: { content: 2.5 } },
      odds: 0.35,
    }),
    ...about([...edges, ...misplaced, ...invented], "were taken from the wrong words", {
      title: `Let ${path} follow documents of the same layout`,
      because: "Each layout may have been labelled by a custom of its own.",
      learner: { trust: { layout: 4 } },
      odds: 0.25,
    }),
    ...about(recalled, "are another document's value", {
      title: `Forget the values seen for ${path}`,
      because: "A known value that is printed in another role draws the choice away.",
      learner: { trust: { memory: 0 } },
      odds: 0.4,
    }),
    ...about(
      unfound,
      "were looked for in the wrong place",
      {
        title: `Lean on the wording around ${path}`,
        because: "Captions carry over to a new layout better than anything else.",
        learner: { trust: { wording: 2.5 } },
        odds: 0.25,
      },
      {
        title: `Ignore where ${path} stands on the page`,
        because: "Its position may vary too much to be a guide.",
        learner: { trust: { position: 0 } },
        odds: 0.2,
      },
      {
        title: `Lean on where ${path} stands on the page`,
        because: "It may keep its place while the words around it change.",
        learner: { trust: { position: 2.5 } },
        odds: 0.15,
      },
      {
        title: `Compare ${path} with the document's other values`,
        because: "Being the largest, the latest or a sum may say more than a caption does.",
        learner: { trust: { comparison: 3 } },
        odds: kind === "text" ? 0 : 0.25,
      },
    ),
    ...about(sure, "are wrong with high confidence", {
      title: `Follow the labels of ${path} less closely`,
      because: "A mistaken or unusual label may have been learned as a rule.",
      learner: { flexibility: 0.4 },
      odds: 0.2,
    }),
    ...about(unsure, "are wrong with low confidence", {
      title: `Follow the labels of ${path} more closely`,
      because: "General habits of documents may be outweighing what the labels show.",
      learner: { flexibility: 2.5 },
      odds: 0.2,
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
  const { target, cells, errors } = diagnosis;
  const hypotheses = ideasFor(diagnosis)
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
  if (errors.length < cells.length / 2) return hypotheses;
  return [
    ...hypotheses,
    {
      key: `${target.path}: names`,
      title: `Find ${target.path} by its name again`,
      reason: `What was learned gets ${errors.length} of ${cells.length} values wrong: its labels may be too few or too varied to learn from.`,
      patch: fieldPatch(target.path, { method: "names" }),
      promise: 0.1,
      evidence: EVIDENCE,
    },
  ];
}
