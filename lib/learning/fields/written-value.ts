import { codesFor, signAt } from "@/lib/learning/spans/currency-spans";
import { spanText, tokensIn } from "@/lib/learning/spans/span";
import type { Scalar } from "@/lib/values/json";
import { convertPrinted } from "@/lib/values/kinds/kinds";
import { inLabelsPattern, nearestLabel, surerPrinting, withMendedWords } from "./misreadings";
import type { Ranking } from "./rank-values";
import { seenSpelling, withSeenCase } from "./seen-values";
import { type Printed, printedOf, writeValue } from "./writing";

/** A value, with a sentence for each reason to doubt how it was read. */
type Written = { value: Scalar; doubts: string[] };

/** Words or a code, with what OCR may have misread in them mended, and in the labels' spelling. */
function spelled({ model, candidates }: Ranking, option: number, printed: Printed): Written {
  const { doc, spans } = candidates;
  const { seen } = model.memory;
  const written = (text: string) => writeValue({ ...printed, text }, model.writing);
  const tokens = tokensIn(doc, spans[option]);
  const isScanned = tokens[0].phrase.line.page.readBy === "ocr";
  const mends = isScanned && model.mends;

  const surer = mends ? surerPrinting(candidates, option) : undefined;
  const isCode = model.type.as === "code" && tokens.length === 1;
  const patterned = mends && isCode && !surer ? inLabelsPattern(seen, tokens[0]) : undefined;
  if (patterned?.isMisreading) return written(patterned.code);
  if (patterned)
    return { ...written(printed.text), doubts: [`The labelled values have the pattern of “${patterned.code}”.`] };

  const slips = isScanned && model.type.as === "text";
  const near = slips ? nearestLabel(seen, surer ? tokensIn(doc, surer) : tokens) : null;
  if (near?.isMisreading) return { value: near.label, doubts: [] };
  const mended = surer ? spanText(doc, surer) : slips ? withMendedWords(seen, doc, tokens, printed.text) : printed.text;
  const text = String(written(mended).value);
  const known = slips || model.spelling === "always" ? seenSpelling(seen, text) : null;
  const value = known ?? (model.writing.letters === "title" ? withSeenCase(seen, text) : text);
  return { value, doubts: near && !known ? [`It is nearly the labelled value “${near.label}”.`] : [] };
}

/** A candidate as its field keeps it. */
export function writtenValue(ranking: Ranking, option: number): Written {
  const { model, candidates, dayOrder } = ranking;
  const { doc, spans } = candidates;
  if (model.type.as === "currency") {
    const sign = signAt(doc, spans[option].first);
    const isOpen = model.type.asCode && codesFor(doc, sign).length > 1;
    return {
      value: spans[option].meaning ?? sign,
      doubts: isOpen ? [`Several currencies are written “${sign}”.`] : [],
    };
  }
  const printed = printedOf(doc, spans[option], { ...model, dayOrder });
  if (model.type.as === "kind" && model.type.converts) return convertPrinted(model.type.kind, printed.text);
  const isAsRead = model.asNumber || printed.meaning || model.spelling === "as read";
  return isAsRead ? writeValue(printed, model.writing, model.asNumber) : spelled(ranking, option, printed);
}
