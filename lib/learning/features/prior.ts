import { memoize, uniq } from "es-toolkit";
import { CONCEPTS, type Concept, isParty } from "@/lib/learning/lexicon/lexicon";
import type { Ranker } from "@/lib/learning/ranker/rank";
import { rankerSchema } from "@/lib/learning/ranker/ranker-schema";
import { type FieldFeature, fieldFeature } from "@/lib/learning/registry/registry";
import type { CandidateType } from "@/lib/learning/spans/candidates";
import TRAINED from "./prior-weights.json" with { type: "json" };
import { PROSE_WEIGHTS } from "./prose/prior";
import type { Sense } from "./sense";

const NAMES = ["person", "organization", "party"];
/** A bare total is the gross one, and a bare date that of issue. */
const IMPLIED = ["gross", "issue"];
const PLACES = ["address", "street", "city", "region", "postcode", "country"];

/** What is known of a field before any label: the `sort` of value that it has, and `which` one. Each trait has weights of its own. */
export function traitsOf(
  { parts, described, holds }: Sense,
  { as }: CandidateType,
): { sort: string[]; which: string[] } {
  const named = parts.flatMap(({ concept }) => concept ?? []);
  const sortOf = (concept: Concept) => CONCEPTS[concept].sort;
  const isTelling = (concept: Concept) =>
    sortOf(concept) !== "generic" && CONCEPTS[concept].holds !== holds && !IMPLIED.includes(concept);
  const isUnknown = parts.some(({ concept }) => !concept);
  // A description speaks of much else, so it counts only for what the name leaves open.
  const fromDescription = isUnknown && !named.some(isTelling) ? described.filter(isTelling).slice(0, 2) : [];
  const sort = NAMES.includes(holds) ? "name" : holds;
  const isOwned = sort === "name" || PLACES.includes(holds) || ["phone", "email", "url", "taxId"].includes(holds);
  const party = named.find(isParty) ?? (isOwned && !named.some(isTelling) ? described.find(isParty) : undefined);
  const concepts = uniq([...named, ...fromDescription]);
  const telling = concepts.filter((concept) => isTelling(concept) && sortOf(concept) !== "document");
  const whose = party ? `${sortOf(party)}` : telling.length > 0 ? "known" : isUnknown ? "unknown" : "plain";
  const topics = telling.length > 0 ? concepts.filter((concept) => sortOf(concept) !== "generic") : concepts;
  return {
    sort: uniq(["any", `as ${as}`, `holds ${sort}`, `holds ${holds}`]),
    which: [
      whose,
      `${sort} ${whose}`,
      ...(isOwned && (whose === "plain" || whose === "issuer") ? ["of the issuer"] : []),
      ...(named.some((concept) => sortOf(concept) === "document") ? [`${sort} of a document`] : []),
      ...topics.map((concept) => `${sort} about ${concept}`),
    ],
  };
}

const trainedFor = memoize(
  (trait: string): Ranker => rankerSchema("field").parse((TRAINED.weights as Record<string, unknown>)[trait] ?? {}),
);

/** These features need labelled documents, so their weights are set by judgement. */
const FROM_LABELS: [name: FieldFeature, weight: number, value?: number][] = [
  ["closePrecedent.blank", 1],
  ["closePrecedent.caption", 0.5],
  ["closePrecedent.above", 0.5],
  ["closePrecedent.spot", 0.5],
  ["closePrecedent.whole", 0.5],
  ["fixedText.all", -1],
  ["fixedText.last", -1],
  ["fixedText.first", -0.5],
  ["fixedText.after", 0.5],
  ["seenWords.cutsPair", -1.5],
  ["seenValue", 0.5, 0],
  ["seenValue", 0.5, 1],
  ["seenValue", 0.5, 2],
];

/** Real forms have many more unknown captions than generated ones, and a name after one is seldom the issuer's. */
const OF_THE_ISSUER: typeof FROM_LABELS = [["fit.stray", -1.5, 0]];

/**
 * Labels teach only where a ranker is in doubt. At its full strength the prior would be sure of the first few documents, and
 * nothing would be learned of their wording. So it fades to this share as labels come.
 */
const LEAST_STRENGTH = 0.6;

/** What holds for most documents, before any label is seen: the sum of the weights of a field's traits. */
export function priorFor(sense: Sense, type: CandidateType, labels: number): Ranker {
  const strength = LEAST_STRENGTH + (1 - LEAST_STRENGTH) * Math.min(1, 3 / (labels + 1));
  const traits = Object.values(traitsOf(sense, type)).flat();
  const judged = [...FROM_LABELS, ...PROSE_WEIGHTS, ...(traits.includes("of the issuer") ? OF_THE_ISSUER : [])];
  const sums = new Map(judged.map(([name, weight, value]) => [fieldFeature(name, value), weight]));
  for (const { features, weights } of traits.map(trainedFor)) {
    for (const [at, feature] of features.entries())
      sums.set(feature, (sums.get(feature) ?? 0) + strength * weights[at]);
  }
  return { features: [...sums.keys()], weights: [...sums.values()] };
}
