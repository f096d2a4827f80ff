import { sumBy } from "es-toolkit";
import type { Page } from "@/lib/documents/page";
import { lineText } from "@/lib/documents/page-text";
import { locate } from "@/lib/learning/spans/locate";
import type { Scalar } from "@/lib/values/json";
import type { FieldModel } from "./field-model";
import { answer } from "./find-field";
import { rankValues } from "./rank-values";

const SHOWN = 4;

/** A field's likeliest values in one document, with any label that lies further down, and how each other label fared. */
export function explainField(model: FieldModel, pages: Page[], labels: Scalar[]) {
  const state = rankValues(model, pages);
  const { candidates, contenders } = state;
  const keys = labels.map((label) => locate(candidates, label).map(candidates.keyOf));
  const total = sumBy(contenders, ({ chance }) => chance) + state.none;
  const ranked = contenders.flatMap((contender, index) => {
    const isLabel = keys.some((own) => own.includes(contender.key));
    if (index >= SHOWN + Math.max(0, labels.length - 1) && !isLabel) return [];
    const { value, evidence } = answer(state, contender, 1);
    const { page, onPage } = candidates.doc.tokens[candidates.spans[contender.option].first].phrase.line;
    return {
      place: index + 1,
      chance: contender.chance / total,
      value,
      isLabel,
      reasons: evidence.reasons ?? [],
      page: page.number,
      line: lineText(page.lines[onPage]),
    };
  });
  const unranked = labels
    .map((label, index) => ({ label, isCandidate: keys[index].length > 0 }))
    .filter((_, index) => !contenders.some(({ key }) => keys[index].includes(key)));
  return { ranked, unranked };
}
