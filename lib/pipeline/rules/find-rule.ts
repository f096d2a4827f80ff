import { clamp, mapValues, maxBy, range, sum } from "es-toolkit";
import { LONGEST_FORMULA, PRINTED_KINDS, type PrintedKind, quoted } from "@/lib/config/formula";
import { readDate } from "@/lib/values/dates";
import { numberIn, tidy } from "@/lib/values/formula-functions";
import { numberSampleOf, readNumber } from "@/lib/values/numbers";
import { foldText } from "@/lib/values/text";
import { branchingRules, constantsOf, type Evidence, type Explanation, savingOf, tableRules } from "./choose-rule";
import { conditionsOf } from "./conditions";
import { dateRules } from "./date-rules";
import { numberRules } from "./number-rules";
import {
  apply,
  asText,
  type Inputs,
  literal,
  type Rows,
  type Term,
  type Textual,
  usesPrinted,
  votes,
  within,
} from "./terms";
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

/** One that is not `sure` gives enough of the labels, but they are too few or too alike to rule out chance. */
export type Rule = { formula: string; held: number; tested: number; sure: boolean };

/** A rule must save this many bits, so that about one in 2 to this power of those accepted is a coincidence. */
const LEAST_SAVING = 4;
const FEWEST_LABELS = 3;
/** In bits. Arithmetic carries over to other ways of printing a number, and spelling its digits does not. */
const SPELLED_NUMBER = 8;
const MOST_LEAVES = 24;
/** Branches can be found for a part of any labels, so a rule with them must give more. */
const SHARE_OF_CHOICES = 0.85;
/** The bits of its terms overstate how many formulas without a choice are tried, since most come to the same values. */
const PLAIN_DISCOUNT = 0.6;
/** A rule of fields alone that gives this share of the labels is not worth a search of the pages. */
const NEARLY_ALL = 0.88;

/** Each label costs by its share of them, and has to be spelled out once, by the size of what it could have been. */
function evidenceOf({ labels, isNumeric }: Problem): Evidence {
  const counts = labels.map((label) => labels.filter((other) => other === label).length);
  const byShare = counts.map((count) => Math.log2((labels.length + 1) / count));
  const spelling = labels.map((label, at) => {
    if (label === null) return 0;
    const size = readDate(label) ? 11 : clamp(3.3 * foldText(label).replace(/0+$/, "").length, 0, 20);
    return Math.max(0, size - byShare[at]);
  });
  return {
    labels,
    spelling,
    bits: byShare.map((bits, at) => bits + spelling[at] / counts[at]),
    written: (label) => literal(label === null ? "" : isNumeric ? tidy(Number(label)) : label),
  };
}

/** Formulas for labels that are numbers, however those are written. */
function writtenNumbers(inputs: Inputs, rows: Rows, isNumeric: boolean): Textual[] {
  const { labels } = rows;
  const isPadded = !isNumeric && labels.some((label) => /^0\d+$/.test(label ?? ""));
  const wanted = labels.map((label) => {
    if (label === null) return null;
    return isNumeric || (isPadded && /^\d+$/.test(label)) ? Number(label) : (readNumber(label)?.value ?? null);
  });
  if (wanted.filter((number) => number !== null).length <= labels.filter((label) => label !== null).length / 2)
    return [];
  const usual = <Key>(keyOf: (label: string) => Key | null, most: number) =>
    votes({ ...rows, enough: 1 }, (row) => (labels[row] === null ? null : keyOf(labels[row])), most);
  const samples = isNumeric ? [] : usual(numberSampleOf, 3);
  const widths = isPadded ? usual(({ length }) => length, 1) : [];
  return numberRules(inputs, rows, wanted).flatMap((term) => [
    asText(term),
    ...[
      ...samples.map((sample) => apply<string | null>("number", term, sample)),
      ...widths.map((width) => apply<string | null>("padLeft", asText(term), width, "0")),
    ].map((written) => ({ ...written, bits: term.bits + 1 })),
  ]);
}

/** What stands before the figures of a label, the figures, and the words or the time of day after them. */
const FRAMED = /^(\D*)(\d.*?)([T ]\d\d:\d\d.*|\D*)$/;

/** Formulas for a number or a date that stands between the same words in each label, as in "14 days". */
function framed(rows: Rows, solve: (rows: Rows) => Textual[]): Textual[] {
  const parts = rows.labels.map((label) => FRAMED.exec(label ?? ""));
  const frames = parts.map((part) => part && `${part[1]}\0${part[3]}`);
  const [frame = "\0"] = votes(rows, (row) => frames[row], 1);
  if (frame === "\0") return [];
  const [before, after] = frame.split("\0");
  const labels = parts.map((part, row) => (part && frames[row] === frame ? part[2] : null));
  return solve({ ...rows, labels }).map((term) => ({
    text: [before && quoted(before), within(term, 1), after && quoted(after)].filter(Boolean).join(" & "),
    bits: term.bits + 4 * frame.length,
    values: term.values.map((value) => (value === null ? null : before + value + after)),
  }));
}

function formulasFor(inputs: Inputs, rows: Rows, isNumeric: boolean, kind?: PrintedKind): Textual[] {
  const figures = (some: Rows) => [...writtenNumbers(inputs, some, isNumeric), ...dateRules(inputs, some)];
  const spelled = () =>
    textRules(inputs, rows).map((term) => ({ ...term, bits: term.bits + (isNumeric ? SPELLED_NUMBER : 0) }));
  return [
    ...(kind === "code" || kind === "text" ? [] : [...figures(rows), ...(isNumeric ? [] : framed(rows, figures))]),
    ...(kind === "number" || kind === "duration" || (kind && isNumeric) ? [] : spelled()),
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
      const fitting = labels.map(() => 0);
      for (const [row, owner] of owners.entries()) fitting[owner] += Number(values[row] === labels[owner]);
      const hits = labels.map((label, at) => label === null || fitting[at] > 0);
      // Each label must also say which printed value it came from, and a blank is left to whoever reads them.
      const choices = range(labels.length)
        .filter((at) => hits[at])
        .map((at) => Math.min(evidence.bits[at], Math.log2((all[at].length + 1) / fitting[at])));
      return { text, hits, bits: bits + sum(choices) };
    });
}

/** The formulas worth a branch: each gives some label that no better one gives with it. */
function leavesAmong(ranked: Explanation[]): Explanation[] {
  const leaves: Explanation[] = [];
  for (const rule of ranked) {
    const isCovered = leaves.some(
      ({ hits, bits }) => bits <= rule.bits + 4 && rule.hits.every((hit, at) => !hit || hits[at]),
    );
    if (!isCovered && leaves.push(rule) === MOST_LEAVES) break;
  }
  return leaves;
}

/** The rule that describes the labels most briefly, of those that give enough of them. */
export function findRule(problem: Problem): Rule | undefined {
  const { labels, inputs, words, isNumeric, share } = problem;
  const given = labels.filter((label) => label !== null).length;
  if (given < FEWEST_LABELS) return undefined;
  const evidence = evidenceOf(problem);
  const rows = { labels, owners: range(labels.length), enough: Math.max(FEWEST_LABELS, Math.floor(given / 6)) };

  /** Blanks that stay blank prove little, so they are not counted. */
  const tally = ({ hits }: Explanation) => ({
    held: hits.filter((hit, at) => hit && labels[at] !== null).length,
    tested: hits.filter((hit, at) => !hit || labels[at] !== null).length,
  });
  const gives = (rule: Explanation, least: number) => {
    const { held, tested } = tally(rule);
    return held >= Math.max(FEWEST_LABELS, least * tested);
  };
  const ruleOf = (rule: Explanation, sure: boolean): Rule => ({ formula: rule.text, ...tally(rule), sure });
  const ranked = (rules: Explanation[]) =>
    rules.map((rule) => ({ ...rule, saving: savingOf(rule, evidence) })).sort((a, b) => b.saving - a.saving);
  const bestOf = (rules: Explanation[]) =>
    ranked(rules.filter((rule) => gives(rule, share) && rule.text.length <= LONGEST_FORMULA)).at(0);

  const constants = constantsOf(evidence);
  const fixed = maxBy(constants, (rule) => tally(rule).held);
  if (fixed && gives(fixed, 0.95)) return ruleOf(fixed, true);

  const plain = formulasFor(inputs, rows, isNumeric).map(({ text, bits, values }) => ({
    text,
    bits: bits * PLAIN_DISCOUNT,
    hits: labels.map((label, at) => values[at] === label),
  }));
  const leaves = [...constants, ...leavesAmong(ranked(plain))];
  const choices = branchingRules(leaves, conditionsOf(inputs, words), evidence).filter((rule) =>
    gives(rule, SHARE_OF_CHOICES),
  );
  const ofFields = [...constants, ...plain, ...tableRules(inputs, evidence), ...choices];
  let best = bestOf(ofFields);
  const isSettled = best && best.saving >= LEAST_SAVING && gives(best, NEARLY_ALL) && !best.text.startsWith("lookup");
  if (problem.printed && !isSettled) {
    best = bestOf([
      ...ofFields,
      ...PRINTED_KINDS.flatMap((kind) =>
        printedLeaves(problem, kind, Math.max(rows.enough, given * share * 0.9), evidence),
      ),
    ]);
    // The label is printed as it stands, and reading it takes no rule.
    if (best && /^(?:text\()?printed\("\w+"\)\)?$/.test(best.text)) return undefined;
  }
  // A default saves nothing, since it has to be spelled out as the labels do.
  const hasDefault = fixed !== undefined && gives(fixed, NEARLY_ALL);
  return best && ruleOf(best, hasDefault || best.saving >= LEAST_SAVING);
}
