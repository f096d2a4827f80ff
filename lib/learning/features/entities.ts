import { type FieldFeature, fieldFeature } from "@/lib/learning/registry/registry";
import { kindsAt, kindsOf, maskOf } from "@/lib/learning/spans/entities/entities";
import { type Span, tokensIn } from "@/lib/learning/spans/span";
import type { TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";

function pushKinds(features: number[], name: FieldFeature, mask: number): void {
  for (let kind = 0; mask >> kind; kind++) if ((mask >> kind) & 1) features.push(fieldFeature(name, kind));
}

/** Which entities begin or end at the token that a value begins or ends at, and which it would cut through. */
export function pushEntityEdge(doc: TokenizedDoc, edge: "starts" | "ends", index: number, features: number[]): void {
  const kinds = kindsAt(doc);
  pushKinds(features, `entity.${edge}`, kinds[edge][index]);
  pushKinds(features, `entity.${edge}Within`, kinds.covers[index] & ~kinds[edge][index]);
}

/** Which entities a span is, and which others it has a part of. */
export function pushEntityFeatures(doc: TokenizedDoc, span: Span, features: number[]): void {
  const { covers } = kindsAt(doc);
  const exact = maskOf(kindsOf(doc, span));
  pushKinds(features, "entity.is", exact);
  pushKinds(
    features,
    "entity.holds",
    tokensIn(doc, span).reduce((mask, { index }) => mask | covers[index], 0) & ~exact,
  );
}
