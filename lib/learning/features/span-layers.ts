import { type Grouping, groupingOf, type Layer, layerOf, layerOver, pushBag } from "@/lib/learning/ranker/query";
import type { Candidates } from "@/lib/learning/spans/candidates";
import type { Span } from "@/lib/learning/spans/span";
import { remember } from "@/lib/learning/spans/tokenized-doc";

// In a query over spans, the last option is "none of them", and the last group is that option alone.

type Edge = "first" | "last";
type Push = (at: number, features: number[]) => void;

/** The candidates by a whole number that follows from each span. A `name` must always go with the same number. */
export const groupedOnce = (
  { doc, spans, id }: Candidates,
  name: string,
  keyOf: (span: Span, option: number) => number,
): Grouping =>
  remember(doc, `by ${name} ${id}`, () =>
    groupingOf(spans.length + 1, (option) => (option < spans.length ? keyOf(spans[option], option) : -1)),
  );

/** The candidates by their first or their last token. */
export const groupedBy = (candidates: Candidates, edge: Edge): Grouping =>
  groupedOnce(candidates, edge, edge === "first" ? ({ first }) => first : ({ last }) => last);

/** A layer whose features follow from one number of each span. "None" has no features. */
export const spanLayer = ({ spans }: Candidates, keyOf: (option: number) => number, push: Push): Layer =>
  layerOf(
    spans.length + 1,
    (option, features) => option < spans.length && push(option, features),
    (option) => (option < spans.length ? keyOf(option) : -1),
  );

/** A layer whose features follow from the index of each span's first or last token. */
export function edgeLayer(candidates: Candidates, edge: Edge, push: Push): Layer {
  const { spans } = candidates;
  return layerOver(
    groupedBy(candidates, edge),
    (option, features) => option < spans.length && push(spans[option][edge], features),
  );
}

/** The same for features that do not depend on the field, so that a token is described once for all types of candidate. */
export function sharedEdgeLayer(candidates: Candidates, edge: Edge, push: Push): Layer {
  const { doc, spans } = candidates;
  // For each token, the layer that has its features, counted from 1, and the bag there.
  const { layers, layerAt, bagAt } = remember(doc, `described ${edge}`, () => ({
    layers: [] as Layer[],
    layerAt: new Uint16Array(doc.tokens.length),
    bagAt: new Int32Array(doc.tokens.length),
  }));
  const layer = edgeLayer(candidates, edge, (index, features) =>
    layerAt[index] > 0 ? pushBag(layers[layerAt[index] - 1], bagAt[index], features) : push(index, features),
  );
  layers.push(layer);
  const { firsts } = groupedBy(candidates, edge);
  for (let bag = 0; bag < firsts.length - 1; bag++) {
    const index = spans[firsts[bag]][edge];
    layerAt[index] = layers.length;
    bagAt[index] = bag;
  }
  return layer;
}
