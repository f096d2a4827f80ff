import { writeDate } from "@/lib/values/dates";
import type { Scalar } from "@/lib/values/json";
import { readNumber } from "@/lib/values/numbers";
import { foldText, similarity } from "@/lib/values/text";
import { type Candidates, dayOrderOf, quantityKey } from "./candidates";
import { remember } from "./sheet";
import { tokenAfter } from "./span";
import { readPrintedDate } from "./value-spans";

/** A label such as `30 days`. */
export function readQuantity(label: string): { digits: string; unit: string } | null {
  const [, number, unit] = /^\s*([\d.,]+)[ _-](\p{L}{2,})\s*$/u.exec(label) ?? [];
  const digits = unit && readNumber(number)?.digits;
  return digits ? { digits, unit } : null;
}

const optionsWhere = ({ spans }: Candidates, holds: (option: number) => boolean) => [...spans.keys()].filter(holds);

function locateDate(candidates: Candidates, label: string): number[] {
  const wanted = readPrintedDate(label);
  if (!wanted) return [];
  const proven = dayOrderOf(candidates.sheet);
  // A label that could be read two ways was copied from the page, and so has the page's order.
  const under = (order: "day-first" | "month-first") =>
    optionsWhere(candidates, (option) => {
      const { reading } = candidates.spans[option];
      return !!reading && "date" in reading && writeDate(reading.date[order]) === writeDate(wanted[order]);
    });
  const [dayFirst, monthFirst] = [under("day-first"), under("month-first")];
  const expected = proven && (proven === "day-first" ? dayFirst : monthFirst);
  return expected?.length ? expected : [...new Set([...dayFirst, ...monthFirst])];
}

function locateNumber(candidates: Candidates, label: string | number): number[] {
  const readings = (typeof label === "number" ? (["."] as const) : ([".", ","] as const)).map(
    (mark) => readNumber(String(label), mark)?.digits,
  );
  const exact = optionsWhere(candidates, (option) => readings.includes(candidates.keyOf(option)));
  return exact.length > 0
    ? exact
    : optionsWhere(candidates, (option) => readings.includes(`${-candidates.keyOf(option)}`));
}

/** How like its label a span must be for a slip of OCR or of typing to explain the rest. */
const CLOSE_ENOUGH = 0.78;

function locateText(candidates: Candidates, label: string): number[] {
  const { sheet, spans } = candidates;
  const wanted = foldText(label);
  const lengths = remember(sheet, `lengths ${candidates.id}`, () =>
    Uint16Array.from(spans, ({ first, last, down }) => {
      let length = sheet.tokens[last].term.folded.length;
      for (let at = first; at !== last; at = tokenAfter(sheet, at, down)) length += sheet.tokens[at].term.folded.length;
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
  return remember(candidates.sheet, `locate ${candidates.id} ${JSON.stringify(label)}`, () => {
    const { as } = candidates.reading;
    if (as === "date") return locateDate(candidates, String(label));
    if (as === "number") return locateNumber(candidates, typeof label === "number" ? label : String(label));
    if (as !== "quantity") return locateText(candidates, String(label));
    const quantity = readQuantity(String(label));
    const wanted = quantity && quantityKey(quantity.digits, quantity.unit);
    return optionsWhere(candidates, (option) => candidates.keyOf(option) === wanted);
  });
}
