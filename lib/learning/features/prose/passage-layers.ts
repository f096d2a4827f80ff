import { maxBy, memoize } from "es-toolkit";
import type { Naming } from "@/lib/learning/features/names";
import { edgeLayer, groupedBy, groupedOnce } from "@/lib/learning/features/span-layers";
import { type Grouping, type Layer, layerOver } from "@/lib/learning/ranker/query";
import { fieldFeature, noting, pushSteps } from "@/lib/learning/registry/registry";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { kindsAt, kindsOf, maskOf } from "@/lib/learning/spans/entities/entities";
import { type Passage, passagesOf } from "@/lib/learning/spans/passages";
import type { Token } from "@/lib/learning/spans/tokenized-doc";
import { valueCues } from "./cues";
import { relevanceOf, SHARE_STEPS } from "./relevance";
import { rolesIn, termAfter, termBefore, usesOf } from "./roles";

const DESCRIBED_STEPS = [0.2, 0.35, 0.5];
/** In characters: how much of a sentence a cue may look at on either side of a value. */
const CUE_REACH = 130;
const NEAR_TOKENS = 12;
/** The recognizers miss few of these, whereas a name can be anything. */
const LISTED = maskOf(["country", "region", "duration"]);

function byPassage(candidates: Candidates): Grouping {
  const { passageOf } = passagesOf(candidates.doc);
  return groupedOnce(candidates, "passage", ({ first }) => passageOf[first].tokens[0].index);
}

/** All spans that are no entity are in one group. */
function byEntity(candidates: Candidates): Grouping {
  const { starts, ends } = kindsAt(candidates.doc);
  return groupedOnce(candidates, "entity", ({ first, last }, option) => (starts[first] & ends[last] ? option + 1 : 0));
}

/** What the passage of each candidate says of it: first which passage it is, and then where it stands there. */
export function passageLayers(candidates: Candidates, naming: Naming): Layer[] {
  const { doc, spans, type, keyOf } = candidates;
  const { passageOf, placeOf, offsetOf } = passagesOf(doc);
  const relevance = relevanceOf(doc, naming);
  const cues = valueCues(naming);
  const expected = type.as === "text" ? maskOf(type.kinds ?? []) : 0;
  const { starts, ends } = kindsAt(doc);

  const fitting = expected ? spans.filter(({ first }) => starts[first] & expected) : spans;
  const sentences = [...new Set(fitting.map(({ first }) => passageOf[first]))].filter(({ sentence }) => sentence >= 0);
  const best = maxBy(sentences, relevance.overall);
  const isStated = memoize(({ text }: Passage) => cues?.states?.test(text) ?? false);
  const firstStated = sentences.find((passage) => isStated(passage) && !cues?.unlike?.test(passage.text));

  const pushPassage = (passage: Passage, features: number[]) => {
    const note = noting(features);
    if (passage.sentence < 0) return note("passage.apart");
    const overall = relevance.overall(passage);
    note("passage.sentence");
    pushSteps(features, "passage.early", -passage.sentence, [-12, -4, -1, 0]);
    pushSteps(features, "passage.named", relevance.named(passage), SHARE_STEPS);
    pushSteps(features, "passage.described", relevance.described(passage), DESCRIBED_STEPS);
    pushSteps(features, "passage.headed", relevance.headed(passage), SHARE_STEPS);
    note("passage.best", passage === best && overall > SHARE_STEPS[0]);
    for (const { tokens } of passage.headings)
      for (const { term } of tokens) if (term.isWord) features.push(fieldFeature("sectionWord", term.symbol));
    if (!cues?.states) return;
    note(isStated(passage) ? "topic.stated" : "topic.unstated");
    note("topic.firstStated", passage === firstStated);
    note("topic.unlike", cues.unlike?.test(passage.text) ?? false);
    note(
      "topic.heading",
      passage.headings.some(({ text }) => cues.heading?.test(text)),
    );
  };

  const pushTerm = (term: Token[], features: number[]) => {
    if (term.length === 0) return;
    pushSteps(features, "definition.named", relevance.namedIn(term), SHARE_STEPS);
    pushSteps(features, "definition.uses", usesOf(doc, term), [0, 5, 15]);
    for (const token of term) features.push(fieldFeature("definedWord", token.term.symbol));
  };

  const pushStart = (first: number, features: number[]) => {
    const note = noting(features);
    const { text, tokens, sentence } = passageOf[first];
    note("expected.starts", (starts[first] & expected) !== 0);
    if (cues) {
      const offset = offsetOf[first];
      const before = offset > CUE_REACH ? `…${text.slice(offset - CUE_REACH, offset)}` : text.slice(0, offset);
      const isCued = cues.before?.test(before) ?? false;
      note("topic.before", isCued);
      note("topic.apart", isCued && sentence < 0 && !firstStated);
      note("topic.notBefore", cues.notBefore?.test(before) ?? false);
    }
    if (sentence < 0) return;
    const near = tokens.slice(Math.max(0, placeOf[first] - NEAR_TOKENS), placeOf[first]);
    // Words before another figure speak of that figure, and a term in brackets is that of the value before it.
    const own = near.slice(near.findLastIndex(({ term }) => term.hasDigit || term.trail.includes(")")) + 1);
    const closed = near.slice(-5).filter(({ term }) => /["”]\)/.test(term.trail));
    note("definition.ofAnother", relevance.namedIn(closed) > SHARE_STEPS[0]);
    pushSteps(features, "passage.namedBefore", relevance.namedIn(own), SHARE_STEPS);
    note("passage.soughtBefore", own.slice(-5).some(relevance.isSought));
    pushTerm(termBefore(doc, first), features);
  };

  const pushEnd = (last: number, features: number[]) => {
    const note = noting(features);
    const { text, tokens } = passageOf[last];
    note("expected.ends", (ends[last] & expected) !== 0);
    if (cues) {
      const { lead, core } = doc.tokens[last].term;
      const from = offsetOf[last] + lead.length + core.length;
      const after = text.slice(from, from + CUE_REACH).replace(/^\./, "");
      note("topic.after", cues.after?.test(after) ?? false);
      note("topic.notAfter", cues.notAfter?.test(after) ?? false);
    }
    const following = doc.tokens[last].term.trail ? [] : tokens.slice(placeOf[last] + 1, placeOf[last] + 4);
    note("passage.soughtAfter", following.some(relevance.isSought));
    pushTerm(termAfter(doc, last), features);
  };

  const pushWhole = (option: number, features: number[]) => {
    const kinds = kindsOf(doc, spans[option]);
    const note = noting(features);
    const isExpected = (maskOf(kinds) & expected) !== 0;
    note(isExpected ? "expected.is" : "expected.isNot", expected !== 0);
    note("expected.isNotListed", expected !== 0 && !isExpected && (expected & ~LISTED) === 0);
    note("expected.isAnother", expected !== 0 && !isExpected && (maskOf(kinds) & LISTED) !== 0);
    if (!kinds.includes("person") && !kinds.includes("organization")) return;
    const roles = [...(rolesIn(doc).get(keyOf(option)) ?? [])];
    for (const role of roles) features.push(fieldFeature(`role.${role}`));
    if (cues?.roles && roles.length > 0)
      features.push(fieldFeature(roles.some((role) => cues.roles?.includes(role)) ? "role.fitting" : "role.unfitting"));
  };

  const pushNone = (features: number[]) => {
    noting(features)("topic.none", !!cues);
    noting(features)("passage.endOfList", "inLists" in type);
  };
  return [
    layerOver(groupedBy(candidates, "first"), (option, features) =>
      option < spans.length ? pushStart(spans[option].first, features) : pushNone(features),
    ),
    edgeLayer(candidates, "last", pushEnd),
    layerOver(byPassage(candidates), (option, features) => {
      if (option < spans.length) pushPassage(passageOf[spans[option].first], features);
    }),
    layerOver(byEntity(candidates), (option, features) => option < spans.length && pushWhole(option, features)),
  ];
}
