import { clamp, mapValues, maxBy, range, uniqBy } from "es-toolkit";
import { LONGEST_FORMULA, PRINTED_KINDS, type PrintedKind, quoted } from "@/lib/config/formula";
import { readDate } from "@/lib/values/dates";
import { numberIn, tidy } from "@/lib/values/formula-functions";
import { numberSampleOf, readNumber } from "@/lib/values/numbers";
import { foldText } from "@/lib/values/text";
import { branchingRules, constantsOf, type Evidence, type Explanation, savingOf, tableRules } from "./choose-rule";
import { dateRules } from "./date-rules";
import { numberRules } from "./number-rules";
import { apply, asText, type Inputs, literal, type Rows, type Term, type Textual, usesPrinted, votes } from "./terms";
import { textRules } from "./text-rules";

export type Problem = {
  labels: (string | null)[];
  /** The field holds JSON numbers. */
  isNumeric: boolean;
  /** With one value for each label. */
  inputs: Inputs;
  /** The words of each label's document, in lower case. */
  words: string[][];
  /** The values of a kind in each label's document. Without it, rules are made of fields alone. */
  printed?: (kind: PrintedKind) => string[][];
  /** The share of the labels that a rule must give. */
  share: number;
};

export type Rule = { formula: string; held: number; tested: number };

/** A rule must save this many bits, so that about one in 2 to this power of those accepted is a coincidence. */
const LEAST_SAVING = 4;
const FEWEST_LABELS = 3;
/** In bits. Arithmetic carries over to other ways of printing a number, and spelling its digits does not. */
const SPELLED_NUMBER = 8;
const MOST_LEAVES = 24;
/** A rule of fields alone that gives this share of the labels is not worth a search of the pages. */
const NEARLY_ALL = 0.88;

/** A label that comes again costs by its share, and one that does not by the size of what it could have been. */
function bitsOfLabels(labels: (string | null)[]): number[] {
  return labels.map((label) => {
    const count = labels.filter((other) => other === label).length;
    const byShare = Math.log2((labels.length + 1) / count);
    if (label === null) return byShare;
    const size = readDate(label) ? 11 : clamp(3.3 * foldText(label).replace(/0+$/, "").length, 0, 20);
    return byShare + Math.max(0, size - byShare) / count ** 2;
  });
}

function formulasFor(inputs: Inputs, rows: Rows, isNumeric: boolean, kind?: PrintedKind): Textual[] {
  const { labels } = rows;
  const wanted = labels.map((label) =>
    label === null ? null : isNumeric ? Number(label) : (readNumber(label)?.value ?? null),
  );
  const isNumbers =
    wanted.filter((number) => number !== null).length > labels.filter((label) => label !== null).length / 2;
  const isSpelled = kind === "code" || kind === "text";
  const numbers = isNumbers && !isSpelled ? numberRules(inputs, rows, wanted) : [];
  const samples = isNumeric ? [] : votes({ ...rows, enough: 1 }, (row) => numberSampleOf(labels[row] ?? ""));
  return [
    ...numbers.map(asText),
    ...numbers.flatMap((term) =>
      samples.map((sample) => ({ ...apply<string | null>("number", term, sample), bits: term.bits + 1 })),
    ),
    ...(isSpelled ? [] : dateRules(inputs, rows)),
    ...(kind === "number" || kind === "duration" ? [] : textRules(inputs, rows)).map((term) => ({
      ...term,
      bits: term.bits + (isNumeric ? SPELLED_NUMBER : 0),
    })),
  ];
}

function shareLetters(text: string, label: string): boolean {
  const [a, b] = [foldText(text), foldText(label)];
  return a.length >= 3 && (b.includes(a.slice(0, 4)) || b.includes(a.slice(-4)));
}

/** The formulas that use a printed value. Each label has a row for every value that it could have come from. */
function printedLeaves(problem: Problem, kind: PrintedKind, enough: number, evidence: Evidence): Explanation[] {
  const { labels, inputs } = problem;
  const all = problem.printed?.(kind) ?? [];
  const options = all.flatMap((values, owner) => {
    const label = labels[owner];
    if (label === null) return [];
    const likely =
      kind === "code" || kind === "text" ? values.filter((value) => shareLetters(value, label)).slice(0, 8) : values;
    return likely.map((value) => ({ owner, value }));
  });
  const owners = options.map(({ owner }) => owner);
  if (new Set(owners).size < enough) return [];
  const spread = mapValues(inputs, (terms: Term[]) =>
    terms.map((term) => ({ ...term, values: owners.map((owner) => term.values[owner]) })),
  ) as Inputs;
  const own = { text: `printed(${quoted(kind)})`, bits: 6, values: options.map(({ value }) => value) };
  if (kind === "number" || kind === "date") {
    const values = own.values.map((value) => (kind === "number" ? Number(value) : numberIn(value)));
    spread[`${kind}s`].unshift({ ...own, values });
  } else spread[kind === "duration" ? "durations" : "texts"].unshift(own);

  const rows = { labels: owners.map((owner) => labels[owner]), owners, enough };
  return formulasFor(spread, rows, problem.isNumeric, kind)
    .filter(usesPrinted)
    .map(({ text, bits, values }) => {
      const hits = labels.map((label) => label === null);
      for (const [row, owner] of owners.entries()) hits[owner] ||= values[row] === labels[owner];
      // Each label must also say which printed value it came from, and a blank is left to whoever reads them.
      const choices = range(labels.length)
        .filter((at) => hits[at])
        .map((at) =>
          labels[at] === null ? evidence.bits[at] : Math.min(evidence.bits[at], Math.log2(all[at].length + 1)),
        );
      return { text, hits, bits: choices.reduce((a, b) => a + b, bits) };
    });
}

/** The rule that describes the labels most briefly, if it is shorter than the labels themselves by more than chance allows. */
export function findRule(problem: Problem): Rule | undefined {
  const { labels, inputs, words, isNumeric, share } = problem;
  const given = labels.filter((label) => label !== null).length;
  if (given < FEWEST_LABELS) return undefined;
  const written = (label: string | null) => literal(label === null ? "" : isNumeric ? tidy(Number(label)) : label);
  const evidence = { labels, bits: bitsOfLabels(labels), written };
  const rows = { labels, owners: range(labels.length), enough: Math.max(FEWEST_LABELS, Math.floor(given / 5)) };

  /** Blanks that stay blank prove little, so they are not counted. */
  const tally = ({ text, hits }: Explanation): Rule => ({
    formula: text,
    held: hits.filter((hit, at) => hit && labels[at] !== null).length,
    tested: hits.filter((hit, at) => !hit || labels[at] !== null).length,
  });
  const gives = (rule: Explanation, least: number) => {
    const { held, tested } = tally(rule);
    return held >= Math.max(FEWEST_LABELS, least * tested);
  };
  const ranked = (rules: Explanation[]) =>
    rules.map((rule) => ({ ...rule, saving: savingOf(rule, evidence) })).sort((a, b) => b.saving - a.saving);
  const bestOf = (rules: Explanation[]) =>
    ranked(rules).find(
      (rule) => rule.saving >= LEAST_SAVING && gives(rule, share) && rule.text.length <= LONGEST_FORMULA,
    );

  const constants = constantsOf(evidence);
  const fixed = maxBy(constants, (rule) => tally(rule).held);
  if (fixed && gives(fixed, 0.95)) return tally(fixed);

  const plain = formulasFor(inputs, rows, isNumeric).map(({ text, bits, values }) => ({
    text,
    bits,
    hits: labels.map((label, at) => values[at] === label),
  }));
  const leaves = [...constants, ...uniqBy(ranked(plain), ({ hits }) => hits.join()).slice(0, MOST_LEAVES)];
  const ofFields = [...plain, ...tableRules(inputs, evidence), ...branchingRules(leaves, inputs, words, evidence)];
  let best = bestOf(ofFields);
  if (problem.printed && !(best && gives(best, NEARLY_ALL) && !best.text.startsWith("lookup"))) {
    best = bestOf([
      ...ofFields,
      ...PRINTED_KINDS.flatMap((kind) => printedLeaves(problem, kind, rows.enough, evidence)),
    ]);
    // The label is printed as it stands, and reading it takes no rule.
    if (best && /^(?:text\()?printed\("\w+"\)\)?$/.test(best.text)) return undefined;
  }
  if (best) return tally(best);
  return fixed && gives(fixed, NEARLY_ALL) ? tally(fixed) : undefined;
}
