import type { Naming } from "@/lib/learning/features/names";
import { type Layer, layerOf } from "@/lib/learning/ranker/query";
import { fieldFeature, pushSteps } from "@/lib/learning/registry/registry";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { type List, listsIn } from "@/lib/learning/spans/lists";
import { type Span, tokensIn } from "@/lib/learning/spans/span";
import { valueCues } from "./cues";
import { relevanceOf, SHARE_STEPS } from "./relevance";

/** Every item of a list shares the words that lead into it, so that the last is found as surely as the first. */
export function listLayer({ doc, spans }: Candidates, naming: Naming): Layer {
  const { namedIn } = relevanceOf(doc, naming);
  // Where the usual wording is known, some other enumeration in a sentence is no evidence.
  const isAside = ({ lead, items }: List) =>
    !!valueCues(naming)?.states && doc.tokens[items[0]?.first]?.phrase.isProse && namedIn(lead) < SHARE_STEPS[0];
  const places = new Map<number, { list: List; item: Span }>();
  for (const list of listsIn(doc).filter((each) => !isAside(each)))
    for (const item of list.items) for (const { index } of tokensIn(doc, item)) places.set(index, { list, item });
  return layerOf(spans.length + 1, (option, features) => {
    const span: Span | undefined = spans[option];
    const [start, end] = [places.get(span?.first), places.get(span?.last)];
    if (!start || start.list !== end?.list) return;
    const { list, item } = start;
    if (item !== end.item) return void features.push(fieldFeature("list.severalItems"));
    features.push(fieldFeature(span.first === item.first && span.last === item.last ? "list.item" : "list.partOfItem"));
    // Next to "and", an item has no mark at its edge, which would count against a single value.
    if (span.first === item.first && span.last === item.last && list.items.slice(-2).includes(item) && list.isJoined)
      features.push(fieldFeature("list.joined"));
    pushSteps(features, "list.named", namedIn(list.lead), SHARE_STEPS);
    for (const { term } of list.lead.slice(-4)) features.push(fieldFeature("listLead", term.symbol));
  });
}
