import { type CalendarDate, DAY_ORDERS, type DayOrder, type PrintedDate, readDate } from "@/lib/values/dates";
import type { Scalar } from "@/lib/values/json";
import { KINDS } from "@/lib/values/kinds/kinds";
import { readNumber } from "@/lib/values/numbers";
import { foldText, similarity } from "@/lib/values/text";
import { type Candidates, type CandidateType, dayOrdersOf, quantityKey } from "./candidates";
import { isTimeUnit } from "./entities/durations";
import { numberKeys } from "./number-spans";
import { type Span, tokenAfter } from "./span";
import { remember } from "./tokenized-doc";
import { readPrintedDate } from "./value-spans";

/** A label such as `30 days`. A length of time may have a word or two before it: `up to 30 days`. */
export function readQuantity(label: string): { digits: string; unit: string; qualifier: string } | null {
  const [, qualifier, number, unit] = /^\s*((?:\p{L}+[ _]){0,2})([\d.,]+)[ _-](\p{L}{2,})\s*$/u.exec(label) ?? [];
  const digits = unit && readNumber(number)?.digits;
  return digits && (!qualifier || isTimeUnit(unit)) ? { digits, unit, qualifier } : null;
}

/** What a text says, as a candidate of this type. */
export function parseAs(type: CandidateType, text: string): Span["parsed"] {
  const date = type.as === "date" && readDate(text);
  if (date) return { date };
  const quantity = type.as === "quantity" ? readQuantity(text) : null;
  const number = type.as === "number" || quantity ? readNumber(quantity?.digits ?? text) : null;
  return number ? { number, unit: quantity?.unit } : undefined;
}

const optionsWhere = ({ spans }: Candidates, holds: (option: number) => boolean) => [...spans.keys()].filter(holds);

/** Whether a printed date is this one under an order. Centuries are passed over, since either may have been guessed. */
export function datesMatch(printed: PrintedDate, order: DayOrder, { year, month, day }: CalendarDate): boolean {
  const date = printed[order];
  const months = printed.months ? Object.values(printed.months) : [date.month];
  return date.year % 100 === year % 100 && months.includes(month) && date.day === day;
}

function locateDate(candidates: Candidates, label: string): number[] {
  const wanted = readPrintedDate(label);
  if (!wanted) return [];
  // A label that could be read two ways was copied from the page, and so has the page's order.
  const under = (orders: readonly DayOrder[]) =>
    optionsWhere(candidates, (option) => {
      const { parsed } = candidates.spans[option];
      if (!parsed || !("date" in parsed)) return false;
      return orders.some((order) =>
        datesMatch(parsed.date, order, wanted[wanted.ambiguous ? order : wanted.orders[0]]),
      );
    });
  const expected = under(dayOrdersOf(candidates.doc));
  return expected.length > 0 ? expected : under(DAY_ORDERS);
}

function locateNumber(candidates: Candidates, label: string | number): number[] {
  const readings = (typeof label === "number" ? (["."] as const) : ([".", ","] as const)).map(
    (mark) => readNumber(String(label), mark)?.digits,
  );
  const exact = optionsWhere(candidates, (option) => readings.includes(candidates.keyOf(option)));
  if (exact.length > 0) return exact;
  // A sign may be implied by the caption alone.
  const fits = (key: string) => readings.includes(key) || readings.includes(`${-key}`);
  return optionsWhere(candidates, (option) => {
    const { parsed } = candidates.spans[option];
    return !!parsed && "number" in parsed && numberKeys(parsed).some(fits);
  });
}

/** How like its label a span must be for a slip of OCR or of typing to explain the rest. */
const CLOSE_ENOUGH = 0.78;

function locateText(candidates: Candidates, label: string): number[] {
  const { doc, spans } = candidates;
  const wanted = foldText(label);
  const lengths = remember(doc, `lengths ${candidates.id}`, () =>
    Uint16Array.from(spans, ({ first, last, down }) => {
      let length = doc.tokens[last].term.folded.length;
      for (let at = first; at !== last; at = tokenAfter(doc, at, down)) length += doc.tokens[at].term.folded.length;
      return length;
    }),
  );
  const exact = optionsWhere(
    candidates,
    (option) => lengths[option] === wanted.length && candidates.keyOf(option) === wanted,
  );
  if (exact.length > 0 || wanted.length < 5) return exact;

  const slack = wanted.length * (1 - CLOSE_ENOUGH);
  const likeness = Array.from(lengths, (length, option) =>
    Math.abs(length - wanted.length) <= slack ? similarity(wanted, candidates.keyOf(option)) : 0,
  );
  const best = likeness.reduce((most, value) => Math.max(most, value), CLOSE_ENOUGH);
  return optionsWhere(candidates, (option) => likeness[option] === best);
}

/** The candidates that read as a label. Labels carry no boxes, so any of them may be the one that was meant. */
export function locate(candidates: Candidates, label: Scalar): number[] {
  return remember(candidates.doc, `locate ${candidates.id} ${JSON.stringify(label)}`, () => {
    const { type } = candidates;
    const { as } = type;
    if (as === "currency") return optionsWhere(candidates, (option) => candidates.keyOf(option) === label);
    if (as === "date") return locateDate(candidates, String(label));
    if (as === "number") return locateNumber(candidates, typeof label === "number" ? label : String(label));
    if (as === "kind") {
      const meaning = KINDS[type.kind].meaningOf(String(label));
      return optionsWhere(candidates, (option) => candidates.keyOf(option) === meaning);
    }
    if (as !== "quantity") return locateText(candidates, String(label));
    const quantity = readQuantity(String(label));
    const wanted = quantity && quantityKey(quantity.digits, quantity.unit);
    return optionsWhere(candidates, (option) => candidates.keyOf(option) === wanted);
  });
}
