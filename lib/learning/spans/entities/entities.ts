import { indexBy } from "@/lib/learning/index-by";
import { type Span, tokensIn, walkable } from "@/lib/learning/spans/span";
import { remember, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { addressesIn } from "./addresses";
import { durationsIn } from "./durations";
import { ENTITY_KINDS, type Entity, type EntityKind } from "./entity";
import { identifiersIn } from "./identifiers";
import { namesIn } from "./names";
import { placesIn } from "./places";
import { titlesIn } from "./titles";

/** All that the recognizers find in a document. Entities of different kinds may overlap, as a state does with its address. */
export const entitiesIn = (doc: TokenizedDoc): Entity[] =>
  remember(doc, "entities", () => {
    const whole = (entities: Entity[]) => entities.flatMap((entity) => walkable(doc, entity));
    const places = whole(placesIn(doc));
    const addresses = whole(addressesIn(doc, places));
    const titles = whole(titlesIn(doc));
    // Streets and states are named after people.
    const located = new Set([...addresses, ...places].flatMap((span) => tokensIn(doc, span).map(({ index }) => index)));
    const names = namesIn(doc).filter(({ first, last }) => !located.has(first) || !located.has(last));
    return [...names, ...addresses, ...places, ...identifiersIn(doc), ...durationsIn(doc), ...titles];
  });

/** A set of kinds as one number, with a bit for each. */
export const maskOf = (kinds: readonly EntityKind[]): number =>
  kinds.reduce((mask, kind) => mask | (1 << ENTITY_KINDS.indexOf(kind)), 0);

/** For each token, the masks of the entities that start at it, that end at it, and that it is any part of. */
export const kindsAt = (doc: TokenizedDoc): Record<"starts" | "ends" | "covers", Uint16Array> =>
  remember(doc, "entity masks", () => {
    const [starts, ends, covers] = [0, 1, 2].map(() => new Uint16Array(doc.tokens.length));
    for (const entity of entitiesIn(doc)) {
      const mask = maskOf([entity.kind]);
      starts[entity.first] |= mask;
      ends[entity.last] |= mask;
      for (const { index } of tokensIn(doc, entity)) covers[index] |= mask;
    }
    return { starts, ends, covers };
  });

/** The kinds of the entities that a span is, exactly. */
export function kindsOf(doc: TokenizedDoc, { first, last }: Pick<Span, "first" | "last">): EntityKind[] {
  const { starts, ends } = kindsAt(doc);
  if (!(starts[first] & ends[last])) return [];
  const byEnds = remember(doc, "entities by ends", () =>
    indexBy(entitiesIn(doc), (entity) => [`${entity.first} ${entity.last}`]),
  );
  return (byEnds.get(`${first} ${last}`) ?? []).map(({ kind }) => kind);
}
