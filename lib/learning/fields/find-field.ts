import { sumBy } from "es-toolkit";
import type { Evidence, Page } from "@/lib/documents/page";
import { reasonsFor } from "@/lib/learning/features/explain";
import { type Answer, type Found, withFlags } from "@/lib/learning/found";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { spanSource, tokensIn } from "@/lib/learning/spans/span";
import { brokenCustoms } from "./customs";
import type { FieldModel } from "./field-model";
import { qualified } from "./qualifiers";
import { type Contender, type Ranking, rankValues } from "./rank-values";
import { writtenValue } from "./written-value";

const ALTERNATIVES = 8;
const RUNNERS_UP = 3;
/** A value is seldom misread so badly that no candidate stands for it, so that chance counts for little. */
const UNREAD = 0.3;
/** Until a few labels have shown it, a field may not mean what its name seems to. */
const MISTAKEN = { share: 0.1, untilLabels: 5 };

/** The chance that a value in the right place is also read right, and labelled as it is printed. */
function reliability({ model, candidates: { doc, spans } }: Ranking, option: number): number {
  const legible = Math.min(...tokensIn(doc, spans[option]).map(({ confidence }) => confidence));
  const unfound = (model.labels - model.located + 0.3) / (model.labels + 50);
  const understood = 1 - MISTAKEN.share * Math.max(0, 1 - model.labels / MISTAKEN.untilLabels);
  return understood * (1 - unfound) * (1 - 0.3 * (1 - legible));
}

export function answer(state: Ranking, { option }: Contender, chance: number): Answer {
  const { model, candidates, query } = state;
  const { value, doubts } = writtenValue(state, option);
  const evidence: Evidence = {
    confidence: chance * reliability(state, option),
    ...spanSource(candidates.doc, candidates.spans[option]),
    by: "learned",
    reasons: reasonsFor(model.ranker, candidates, query, option)
      .slice(0, 3)
      .map((reason) => `It ${reason}.`),
  };
  const broken = model.customs ? brokenCustoms(model.customs, candidates, option) : [];
  const worded = model.qualifier ? qualified(String(value), model.qualifier, { candidates, option }) : value;
  return { value: worded, evidence: withFlags(evidence, [...doubts, ...broken]) };
}

const placeless = (confidence: number): Evidence => ({ confidence, page: null, box: null, by: "learned" });

function findSingle(state: Ranking): Found {
  const { model, contenders, none } = state;
  const blank = none * model.blankShare;
  const total = blank + (none - blank) * UNREAD + sumBy(contenders, ({ chance }) => chance);
  if (contenders.length === 0 || contenders[0].chance <= blank * model.blankBias) {
    // With few documents, a new one that scores low is as likely to be of a new layout as to lack the value.
    const known = model.memory.precedents.length;
    // A value that is not among the candidates looks like a blank too.
    const unfound = model.labels - model.located;
    const evidence = placeless(((blank / total) * (known + 1)) / (known + 2 + unfound));
    return {
      value: null,
      details: { "": { ...evidence, reasons: ["Nothing in the document looks enough like it."] } },
    };
  }
  const [{ value, evidence }, ...runnersUp] = contenders
    .filter(({ chance }, place) => place === 0 || (place <= RUNNERS_UP && chance > 0.005))
    .map((contender) => answer(state, contender, contender.chance / total));
  return { value, details: { "": evidence }, runnersUp };
}

function overlaps({ doc, spans, type }: Candidates, a: Contender, b: Contender): boolean {
  if (type.as === "text" && (a.key.includes(b.key) || b.key.includes(a.key))) return true;
  const tokens = tokensIn(doc, spans[a.option]);
  return tokensIn(doc, spans[b.option]).some((token) => tokens.includes(token));
}

/** Takes the best value, sets aside the others that share its words, and goes on until "none" wins. */
function findList(state: Ranking, growth: number[]): Found {
  const { candidates } = state;
  const items: (Answer & { place: number })[] = [];
  let rest = state.contenders;
  // Past the longest labelled list, nothing is known of lengths.
  const noneAfter = (length: number) => state.none / (growth[length] ?? 1);
  while (rest.length > 0 && rest[0].chance > noneAfter(items.length) * state.model.blankBias) {
    const [best] = rest;
    const overlapping = rest.filter((other) => overlaps(candidates, best, other));
    const chance = best.chance / (noneAfter(items.length) + sumBy(overlapping, (other) => other.chance));
    items.push({ place: candidates.spans[best.option].first, ...answer(state, best, chance) });
    rest = rest.filter((other) => !overlapping.includes(other));
  }
  items.sort((a, b) => a.place - b.place);
  const none = noneAfter(items.length);
  const complete = none / (none + sumBy(rest, ({ chance }) => chance));
  const whole = placeless(items.reduce((all, { evidence }) => all * evidence.confidence, complete));
  return {
    value: items.map(({ value }) => value),
    details: { "": whole, ...Object.fromEntries(items.map(({ evidence }, index) => [`/${index}`, evidence])) },
  };
}

export function findField(model: FieldModel, pages: Page[]): Found {
  const state = rankValues(model, pages);
  const { doc, spans } = state.candidates;
  const alternatives = state.contenders.slice(0, ALTERNATIVES).map(({ option }) => spanSource(doc, spans[option]));
  return { ...(model.growth ? findList(state, model.growth) : findSingle(state)), alternatives };
}
