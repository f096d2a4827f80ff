import { sumBy } from "es-toolkit";
import type { Evidence, Page } from "@/lib/documents/page";
import { cluesFor } from "@/lib/learning/features/explain";
import type { Found } from "@/lib/learning/found";
import { rank } from "@/lib/learning/ranker/rank";
import { type Candidates, candidatesOf } from "@/lib/learning/spans/candidates";
import { sheetOf } from "@/lib/learning/spans/sheet";
import { spanSource, tokensIn } from "@/lib/learning/spans/span";
import type { Scalar } from "@/lib/values/json";
import { readNumber } from "@/lib/values/numbers";
import { type FieldModel, fieldQuestion } from "./field-model";
import { type Memory, memoryOf, seenSpelling } from "./memory";
import { printedOf, write } from "./writing";

const memories = new WeakMap<FieldModel, Memory>();

/** One value that a field may have, at its likeliest place, with the chance of all its places together. */
type Contender = { option: number; key: string; chance: number };

/** What the chance of "none" is multiplied by before it is set against the best value's. */
const BLANK_BIAS = { never: 0, rarely: 0.02, balanced: 1, readily: 3 };

function writtenValue(model: FieldModel, memory: Memory, { sheet, spans }: Candidates, option: number) {
  const span = spans[option];
  const printed = printedOf(sheet, span, model.dayOrder);
  const flags: string[] = [];
  const { reading } = printed;
  if (model.asNumber)
    return {
      value: (reading && "number" in reading ? reading.number : readNumber(printed.text))?.value ?? null,
      flags,
    };
  const text = write(printed, model.writing);
  if (reading && "date" in reading && reading.date.ambiguous && !printed.dayOrder && text !== printed.text) {
    flags.push(`Nothing tells whether “${printed.text}” gives the day or the month first.`);
  }
  if (model.spelling === "as read") return { value: text, flags };
  const scanned = sheet.tokens[span.first].phrase.line.page.readBy === "ocr";
  const slips = model.spelling === "close" && scanned && model.reading.as === "text";
  return { value: seenSpelling(memory, text, slips) ?? text, flags };
}

function study(model: FieldModel, pages: Page[]) {
  const memory = memories.get(model) ?? memoryOf(model.seen);
  memories.set(model, memory);
  const candidates = candidatesOf(sheetOf(pages), model.reading);
  const question = fieldQuestion(candidates, model.naming, memory);
  const byKey = new Map<string, Contender>();
  let none = 0;
  for (const { option, chance } of rank(model.ranker, question, 60 + 6 * (model.longestList ?? 0))) {
    if (option === question.none) none = chance;
    else {
      const key = candidates.keyOf(option);
      const contender = byKey.get(key) ?? { option, key, chance: 0 };
      contender.chance += chance;
      byKey.set(key, contender);
    }
  }
  const answer = ({ option }: Contender, chance: number): { value: Scalar; evidence: Evidence } => {
    const { value, flags } = writtenValue(model, memory, candidates, option);
    const reasons = cluesFor(model.ranker, candidates, question, option)
      .slice(0, 3)
      .map((clue) => `It ${clue}.`);
    const place = spanSource(candidates.sheet, candidates.spans[option]);
    const confidence = flags.length > 0 ? chance / 2 : chance;
    return { value, evidence: { confidence, ...place, by: "learned", reasons, ...(flags.length > 0 && { flags }) } };
  };
  const blank = (confidence: number): Evidence => ({
    confidence,
    page: null,
    box: null,
    by: "learned",
    reasons: ["Nothing in the document looks enough like it."],
  });
  return { candidates, contenders: [...byKey.values()].sort((a, b) => b.chance - a.chance), none, answer, blank };
}

function overlaps(candidates: Candidates, a: Contender, b: Contender): boolean {
  const { sheet, spans, reading } = candidates;
  if (reading.as === "text" && (a.key.includes(b.key) || b.key.includes(a.key))) return true;
  const tokens = tokensIn(sheet, spans[a.option]);
  return tokensIn(sheet, spans[b.option]).some((token) => tokens.includes(token));
}

export function findField(model: FieldModel, pages: Page[]): Found {
  const { candidates, contenders, none, answer, blank } = study(model, pages);
  const beatsNone = (contender: Contender | undefined) =>
    contender && contender.chance > none * BLANK_BIAS[model.blanks];
  if (model.longestList === null) {
    if (!beatsNone(contenders[0])) return { value: null, details: { "": blank(none) } };
    const { value, evidence } = answer(contenders[0], contenders[0].chance);
    return { value, details: { "": evidence } };
  }

  const items: { place: number; value: Scalar; evidence: Evidence }[] = [];
  let rest = contenders;
  while (beatsNone(rest[0])) {
    const [best] = rest;
    const rivals = rest.filter((other) => overlaps(candidates, best, other));
    const chance = best.chance / (none + sumBy(rivals, (rival) => rival.chance));
    items.push({ place: candidates.spans[best.option].first, ...answer(best, chance) });
    rest = rest.filter((other) => !rivals.includes(other));
  }
  items.sort((a, b) => a.place - b.place);
  const complete = none / (none + sumBy(rest, ({ chance }) => chance));
  const whole = { ...blank(items.reduce((all, { evidence }) => all * evidence.confidence, complete)), reasons: [] };
  return {
    value: items.map(({ value }) => value),
    details: { "": whole, ...Object.fromEntries(items.map(({ evidence }, index) => [`/${index}`, evidence])) },
  };
}
