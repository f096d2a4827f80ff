import { entitiesIn } from "./entities/entities";
import type { EntityKind } from "./entities/entity";
import { listsIn } from "./lists";
import { passagesOf } from "./passages";
import type { Span } from "./span";
import { isPlainWord } from "./terms";
import type { Token, TokenizedDoc } from "./tokenized-doc";

const isNameWord = ({ term }: Token) => term.isWord && !isPlainWord(term);

const joins = (a: Token | undefined, b: Token | undefined) =>
  !!a && !!b && a.term.trail === "" && b.term.lead === "" && isNameWord(a) && isNameWord(b);

/**
 * Adds to runs of words the entities of some kinds and the items of lists, however long they are. Where entities are
 * sought, a sentence gives no run that cuts a name, which spares most of a long document's candidates.
 */
export function withWholeSpans(
  doc: TokenizedDoc,
  runs: Span[],
  { kinds = [], inLists }: { kinds?: EntityKind[]; inLists?: boolean },
): Span[] {
  const whole: Span[] = [
    ...(kinds.length > 0 ? entitiesIn(doc).filter(({ kind }) => kinds.includes(kind)) : []),
    ...(inLists ? listsIn(doc).flatMap(({ items }) => items) : []),
  ];
  if (whole.length === 0 && kinds.length === 0) return runs;
  const { tokens } = doc;
  const { passageOf } = passagesOf(doc);
  const cutsName = ({ first, last }: Span) =>
    kinds.length > 0 &&
    tokens[first].phrase.isProse &&
    (passageOf[first] !== passageOf[last] ||
      joins(tokens[first - 1], tokens[first]) ||
      joins(tokens[last], tokens[last + 1]));
  const byEnds = new Map<number, Span>();
  for (const span of runs.filter((run) => !cutsName(run)).concat(whole))
    byEnds.set(span.first * tokens.length + span.last, span);
  return [...byEnds.values()].sort((a, b) => a.first - b.first);
}
