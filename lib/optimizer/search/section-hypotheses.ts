import { sectionsOf } from "@/lib/schema/sections";
import { hasOneClass, hasOwnFields } from "@/lib/schema/tasks";
import type { Diagnosis, Hypothesis } from "./diagnosis";

const editOf =
  (stage: "classify" | "split") =>
  (settings: object, promise: number, title: string, reason: string): Hypothesis => ({
    key: `${stage}: ${JSON.stringify(settings)}`,
    patch: { [stage]: settings },
    promise,
    title,
    reason,
  });

function classifyHypotheses({ config, results, documents }: Diagnosis): Hypothesis[] {
  const { method, laterPages, wordParts, noneBelow } = config.classify;
  if (method !== "learned") return [];
  const answers = documents.flatMap(({ truth }, index) => {
    const { values } = results[index].prediction;
    if (hasOneClass(config.schema)) return [{ expected: truth.class, actual: values.class }];
    const predicted = sectionsOf(values);
    return sectionsOf(truth).flatMap(({ class: expected, pages }) =>
      predicted
        .filter((section) => section.pages[0] === pages[0])
        .map((section) => ({ expected, actual: section.class })),
    );
  });
  const wrong = answers.filter(({ expected, actual }) => expected !== undefined && expected !== actual);
  const refused = wrong.filter(({ actual }) => actual === null).length;
  const strangers = wrong.filter(({ expected }) => expected === null).length;
  const confused = wrong.length - refused - strangers;
  const edit = editOf("classify");
  const mistaken = `${confused} got another class`;
  return [
    edit(
      { noneBelow: noneBelow / 3 },
      refused,
      "Answer “none of these” less readily",
      `${refused} with a class got none.`,
    ),
    edit(
      { noneBelow: Math.min(1, noneBelow + 0.25) },
      strangers,
      "Answer “none of these” more readily",
      `${strangers} of no class got one.`,
    ),
    edit(
      { wordParts: !wordParts },
      confused / 2,
      "Match parts of words",
      `${mistaken}. Misread letters may be hiding the words that tell them apart.`,
    ),
    edit(
      { laterPages: 0 },
      laterPages && confused / 3,
      "Classify by the first page alone",
      `${mistaken}. Later pages may be alike across classes.`,
    ),
    edit(
      { laterPages: 1 },
      confused / 3,
      "Give later pages full weight",
      `${mistaken}. A cover page may be hiding what the document is.`,
    ),
  ];
}

function splitHypotheses({ config, results, documents }: Diagnosis): Hypothesis[] {
  if (config.split.method !== "learned") return [];
  const starts = documents.map(({ truth }, index) =>
    [truth, results[index].prediction.values].map((values) => sectionsOf(values).map(({ pages }) => pages[0])),
  );
  const missed = starts.flatMap(([expected, actual]) => expected.filter((page) => !actual.includes(page))).length;
  const spare = starts.flatMap(([expected, actual]) => actual.filter((page) => !expected.includes(page))).length;
  const lengths = documents.flatMap(({ truth }) => sectionsOf(truth).map(({ pages }) => pages.length));
  const edit = editOf("split");
  const counts = `Cuts missed: ${missed}. Cuts made inside a section: ${spare}.`;
  return [
    edit({ threshold: 0.3 }, missed - spare, "Cut more readily", counts),
    edit({ threshold: 0.7 }, spare - missed, "Cut less readily", counts),
    edit(
      { method: "every-page" },
      lengths.every((length) => length === 1) ? missed : 0,
      "Cut at every page",
      "Every labelled section is one page long.",
    ),
    edit(
      { method: "never" },
      lengths.length === documents.length ? spare : 0,
      "Never cut",
      "Every labelled document is one section.",
    ),
  ];
}

/** What might mend wrong classes and wrong cuts. */
export function sectionHypotheses(diagnosis: Diagnosis): Hypothesis[] {
  if (hasOwnFields(diagnosis.config.schema)) return [];
  return [...classifyHypotheses(diagnosis), ...splitHypotheses(diagnosis)].filter(({ promise }) => promise > 0);
}
