import { minBy } from "es-toolkit";
import type { Span } from "@/lib/learning/spans/span";
import type { TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { type CalendarDate, type DayOrder, fittingOrders, readDate, readMonth } from "@/lib/values/dates";

const dayNumber = ({ year, month, day }: CalendarDate) => year * 372 + month * 31 + day;
const datesOf = (spans: Span[]) => spans.flatMap(({ parsed }) => (parsed && "date" in parsed ? parsed.date : []));

/** Rows often leave out the year, as in `03/14` or `14 Mar`. Each gets the year that puts it nearest the full dates. */
export function yearlessDateSpans(doc: TokenizedDoc, full: Span[]): Span[] {
  const known = datesOf(full);
  if (known.length === 0) return [];
  const fitting = fittingOrders(known);
  const spans = spansInOrder(doc, full, fitting[0]);
  // Where the full dates do not show the order of day and month, one row such as 01/13 does.
  const shown = fittingOrders([...known, ...datesOf(spans)]);
  if (fitting.length === 1 || shown.length >= fitting.length) return spans;
  return spansInOrder(doc, full, shown[0]).map((span) => {
    const [date] = datesOf([span]);
    return date.orders.includes(shown[0])
      ? { ...span, parsed: { date: { ...date, orders: [shown[0]], ambiguous: false } } }
      : span;
  });
}

function spansInOrder({ tokens }: TokenizedDoc, full: Span[], order: DayOrder): Span[] {
  const known = datesOf(full);
  const middle = known.map((date) => date[order]).sort((a, b) => dayNumber(a) - dayNumber(b))[known.length >> 1];
  const taken = new Set(full.flatMap(({ first, last }) => [first, first + 1, last].filter((at) => at <= last)));

  const spans: Span[] = [];
  for (const { index: first, term, phrase } of tokens) {
    if (taken.has(first)) continue;
    const next = first < phrase.last && !taken.has(first + 1) ? tokens[first + 1].term.core : "";
    const digits = /^\d\d?(\/)\d\d?$|^\d\d(\.)\d\d\.$|^\d\d(-)\d\d$/.exec(term.text);
    const joined = /^\d\d?[- ]?(\p{L}{3,9})$/u.exec(term.core);
    const apart = (/^\d\d?$/.test(term.core) && readMonth(next)) || (/^\d\d?$/.test(next) && readMonth(term.core));
    if (!digits && !apart && !(joined && readMonth(joined[1]))) continue;
    const stem = digits ? term.core + (digits[1] ?? digits[2] ?? digits[3]) : `${term.core} ${apart ? next : ""} `;
    const readings = [-1, 0, 1].flatMap((step) => readDate(`${stem}${middle.year + step}`) ?? []);
    const date = minBy(readings, (each) => Math.abs(dayNumber(each[order]) - dayNumber(middle)));
    if (!date) continue;
    spans.push({ first, last: apart ? first + 1 : first, down: false, parsed: { date } });
    if (apart) taken.add(first + 1);
  }
  return spans;
}
