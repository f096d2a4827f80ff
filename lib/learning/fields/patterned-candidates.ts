import { range, sortedIndex } from "es-toolkit/compat";
import type { z } from "zod";
import { learnerSettingsSchema } from "@/lib/config/learner-settings";
import { compilePattern } from "@/lib/config/pattern";
import { layerOf, type Query } from "@/lib/learning/ranker/query";
import type { Ranker } from "@/lib/learning/ranker/rank";
import { fieldFeature } from "@/lib/learning/registry/registry";
import { type Candidates, type CandidateType, candidatesAmong, candidatesOf } from "@/lib/learning/spans/candidates";
import { parseAs } from "@/lib/learning/spans/locate";
import { type Span, walkable } from "@/lib/learning/spans/span";
import { remember, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";

/** The config's patterns, which add to a field's candidates and take from them. */
export const patternsSchema = learnerSettingsSchema.pick({ candidates: true, exclude: true });
type Patterns = z.infer<typeof patternsSchema>;

export const patternsIn = ({ candidates = [], exclude = [] }: Patterns): Patterns | undefined =>
  candidates.length + exclude.length > 0 ? { candidates, exclude } : undefined;

const MOST_MATCHES = 2000;
/** How much a match counts before the labels have had their say. */
const MATCH_WEIGHT = 6;

/** The document as one text, with the place in it where each token ends. */
const textOf = (doc: TokenizedDoc) =>
  remember(doc, "text", () => {
    let text = "";
    const ends = doc.tokens.map(({ term, glued, phrase }, index) => {
      text += (index === 0 || glued ? "" : phrase.line === doc.tokens[index - 1].phrase.line ? " " : "\n") + term.text;
      return text.length;
    });
    return { text, ends };
  });

/** The tokens that each match's first group touches, or all of the match when the pattern has no group. */
function* matchesOf(doc: TokenizedDoc, pattern: string): Generator<{ first: number; last: number; text: string }> {
  const { text: whole, ends } = textOf(doc);
  const compiled = compilePattern(pattern);
  const group = Math.min(1, compiled.groupCount());
  const matcher = compiled.matcher(whole);
  for (let count = 0; count < MOST_MATCHES && matcher.find(); count++) {
    const text = matcher.group(group)?.trimEnd();
    if (!text) continue;
    const start = matcher.start(group);
    yield { first: sortedIndex(ends, start + 1), last: sortedIndex(ends, start + text.length), text: text.trim() };
  }
}

/** Words are taken as the pattern cuts them. Of dates, numbers and the like, it points at those that it touches. */
function spansMatching({ doc, type, spans }: Candidates, pattern: string): Span[] {
  const isWords = type.as === "text" || type.as === "code";
  return [...matchesOf(doc, pattern)].flatMap(({ first, last, text }) => {
    const known = spans.filter((span) =>
      isWords ? span.first === first && span.last === last : span.first <= last && span.last >= first,
    );
    if (known.length > 0) return known;
    const parsed = parseAs(type, text);
    return isWords || parsed ? walkable(doc, { first, last, down: false, parsed }) : [];
  });
}

export function patternedCandidates(doc: TokenizedDoc, type: CandidateType, patterns?: Patterns): Candidates {
  const own = candidatesOf(doc, type);
  if (!patterns) return own;
  const { candidates = [], exclude = [] } = patterns;
  const id = `${own.id} ${JSON.stringify(patterns)}`;
  return remember(doc, `candidates ${id}`, () => {
    const matched = new Set(candidates.flatMap((pattern) => spansMatching(own, pattern)));
    const excluded = new Set(
      exclude.flatMap((pattern) => [...matchesOf(doc, pattern)].flatMap(({ first, last }) => range(first, last + 1))),
    );
    const spans = [...new Set([...own.spans, ...matched])]
      .filter(({ first, last }) => !excluded.has(first) && !excluded.has(last))
      .sort((a, b) => a.first - b.first);
    return { ...candidatesAmong(doc, type, id, spans), ...(matched.size > 0 && { matched }) };
  });
}

/** The query's layers, and one that marks the candidates that a pattern matched. */
export function withMatchLayer({ spans, matched }: Candidates, { layers, size }: Query): Query["layers"] {
  if (!matched) return layers;
  const isMatched = (option: number) => Number(matched.has(spans[option]));
  const push = (option: number, features: number[]) => isMatched(option) && features.push(fieldFeature("matched"));
  return [...layers, layerOf(size, push, isMatched)];
}

export const withMatchWeight = ({ features, weights }: Ranker): Ranker => ({
  features: [...features, fieldFeature("matched")],
  weights: [...weights, MATCH_WEIGHT],
});
