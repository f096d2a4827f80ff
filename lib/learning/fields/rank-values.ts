import type { Page } from "@/lib/documents/page";
import { agreed } from "@/lib/learning/notation/conventions";
import type { Query } from "@/lib/learning/ranker/query";
import { rank } from "@/lib/learning/ranker/rank";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { tokenize } from "@/lib/learning/spans/tokenized-doc";
import type { DayOrder } from "@/lib/values/dates";
import { type FieldModel, fieldQuery } from "./field-model";
import { patternedCandidates } from "./patterned-candidates";
import { neighboursOf } from "./precedents";

/** One value that a field may have, at its likeliest place, with the chance of all its places together. */
export type Contender = { option: number; key: string; chance: number };

/** A field's model at work on one document. */
export type Ranking = {
  model: FieldModel;
  candidates: Candidates;
  query: Query;
  dayOrder: DayOrder | null;
  contenders: Contender[];
  none: number;
};

const SHORTLIST = 60;

/** The values that a field may have in a document, likeliest first, with the ranker's own chances. */
export function rankValues(model: FieldModel, pages: Page[]): Ranking {
  const { naming, memory } = model;
  const candidates = patternedCandidates(tokenize(pages), model.type, model.patterns);
  const neighbours = neighboursOf(memory.precedents, candidates.doc);
  const query = fieldQuery({ candidates, naming, memory, neighbours });
  const byKey = new Map<string, Contender>();
  let none = 0;
  // A long list and a long document each leave more candidates worth a closer look.
  const shortlist = SHORTLIST + 6 * (model.growth?.length ?? 0) + Math.min(Math.floor(query.size / 100), 100);
  for (const { option, chance } of rank(model.ranker, query, shortlist)) {
    if (option === query.none) none = chance;
    else {
      const key = candidates.keyOf(option);
      const contender = byKey.get(key) ?? { option, key, chance: 0 };
      contender.chance += chance;
      byKey.set(key, contender);
    }
  }
  const dayOrder = agreed(neighbours.flatMap(({ precedent }) => precedent.dayOrder ?? [])) ?? model.dayOrder;
  return {
    model,
    candidates,
    query,
    dayOrder,
    none,
    contenders: [...byKey.values()].sort((a, b) => b.chance - a.chance),
  };
}
