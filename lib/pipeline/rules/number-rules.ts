import { numberIn, tidy } from "@/lib/values/formula-functions";
import {
  apply,
  bitsOfNumber,
  combine,
  distinct,
  hasPrinted,
  type Inputs,
  literal,
  type Numeric,
  orderedPairs,
  type Rows,
  shifted,
  support,
  type Textual,
  usesPrinted,
  votes,
} from "./terms";

const DATE_PARTS = ["year", "quarter", "month", "week", "day", "weekday", "dayOfYear"] as const;
/** Every three are tried, so the work grows as the cube. */
const MOST_IN_THREES = 6;
const MOST_IN_PAIRS = 12;

/** From each date to each that is mostly later: the days between, the days with both ends, and the working days. */
function spansOf(dates: Numeric[]): Numeric[] {
  return orderedPairs(dates).flatMap(([from, to]) => {
    const days = combine(to, "-", from);
    if (days.values.filter((count) => count !== null && count < 0).length > days.values.length / 4) return [];
    return [days, { ...shifted(days, 1), bits: days.bits + 1 }, apply("workdays", from, to)];
  });
}

const asNumber = (text: Textual): Numeric => ({
  ...text,
  values: text.values.map((value) => (value === null ? null : numberIn(value))),
});

/** The numbers within a text such as 2390072-1, where it has some. */
function numbersWithin(text: Textual): Numeric[] {
  const isCode = text.values.every((value) => value === null || /^[^ $]*\d[^ ]*$/.test(value));
  const parts = isCode ? [1, 2, -1].map((place) => apply<string | null>("word", text, place)) : [];
  return parts.map(asNumber).filter(({ values }) => values.some((value) => value !== null));
}

/** The numbers that the inputs hold or that one step makes of them. */
export function measuresOf({ numbers, dates, texts, durations }: Inputs): Numeric[] {
  return [
    ...numbers,
    ...spansOf(dates),
    ...orderedPairs(dates).flatMap(([a, b]) => [combine(a, "-", b), apply("monthsBetween", a, b)]),
    ...dates.flatMap((date) => DATE_PARTS.map((part) => apply(part, date))),
    ...durations.flatMap((duration) => [apply("inDays", duration), apply("inMonths", duration)]),
    ...texts.flatMap((text) => [apply("length", text), apply("wordCount", text), ...numbersWithin(text)]),
  ];
}

function compoundsOf({ numbers, dates }: Inputs, isPrinted: boolean): Numeric[] {
  const spans = spansOf(dates);
  const weeks = spans.slice(1, 2).map((days) => apply("ceil", combine(days, "/", 7)));
  const pairs = orderedPairs([...numbers, ...spans, ...weeks].slice(0, MOST_IN_PAIRS)).filter(
    (pair) => !isPrinted || pair.some(usesPrinted),
  );
  const twos = pairs.flatMap(([a, b]) => (["+", "-", "*", "/"] as const).map((operator) => combine(a, operator, b)));
  if (isPrinted) return twos;
  const few = numbers.slice(0, MOST_IN_THREES);
  const threes = orderedPairs(few).flatMap(([a, b]) =>
    few.flatMap((c) => [
      combine(combine(a, "-", b), "/", c),
      ...(c === a || c === b
        ? []
        : [
            combine(combine(a, "+", b), "+", c),
            combine(combine(a, "+", b), "-", c),
            combine(combine(a, "-", b), "-", c),
            combine(combine(a, "-", b), "*", c),
            combine(combine(a, "*", b), "+", c),
            combine(combine(a, "*", b), "-", c),
          ]),
    ]),
  );
  return [...twos, ...threes];
}

export function checkDigitsOf(text: Textual): Numeric[] {
  const [sum, digits] = [apply("digitSum", text), asNumber(apply<string | null>("keep", text, "digits"))];
  const remainders = [sum, digits].flatMap((term) => [2, 7, 9, 10, 11, 97].map((by) => apply("mod", term, by)));
  return [sum, apply("luhn", text), ...remainders];
}

/** The coarsest step that nearly all of the numbers are multiples of. */
function stepOf(numbers: number[]): number | undefined {
  const steps = [1e4, 5000, 1000, 500, 250, 100, 50, 25, 10, 5, 1, 0.5, 0.25, 0.1, 0.05, 0.01, 0.001, 0.0001];
  return steps.find(
    (step) => numbers.filter((number) => Number.isInteger(tidy(number / step))).length >= 0.85 * numbers.length,
  );
}

/** Formulas that give the wanted numbers: a term, perhaps scaled, shifted, rounded or capped. */
export function numberRules(inputs: Inputs, rows: Rows, wanted: (number | null)[]): Numeric[] {
  const given = wanted.filter((number) => number !== null);
  const step = stepOf(given);
  const isPrinted = hasPrinted(inputs);
  const near = ({ values }: Numeric, gap: number) =>
    support(rows, (row) => values[row] !== null && wanted[row] !== null && Math.abs(values[row] - wanted[row]) <= gap);
  const solve = ({ values }: Numeric, work: (value: number, label: number) => number, most?: number) =>
    votes(
      rows,
      (row) => {
        const result = values[row] === null || wanted[row] === null ? Number.NaN : work(values[row], wanted[row]);
        return Number.isFinite(result) && result !== 0 ? result : null;
      },
      most,
    );

  function rounded(term: Numeric): Numeric[] {
    if (!step) return [term];
    if (near(term, step) < rows.enough) return [];
    const places = -Math.log10(step);
    const ways = (["round", "floor", "ceil"] as const).map((way) => {
      if (!Number.isInteger(places)) return combine(apply(way, combine(term, "/", step)), "*", step);
      return places === 0 ? apply(way, term) : apply(way, term, places);
    });
    // An amount that happened to need no rounding will need it in another document.
    const isAmount = step < 1 && step >= 0.01 && /[*/]/.test(term.text);
    const exact = isAmount ? { ...apply("round", term, 2), bits: term.bits } : term;
    return [exact, ...ways];
  }

  function scaled(term: Numeric): Numeric[] {
    const solved = (operator: "*" | "/", digits: number) =>
      solve(term, (value, label) => Number((operator === "*" ? label / value : value / label).toPrecision(digits)), 4);
    const factors = new Set([1, 2, 3, 4, 5].flatMap((digits) => solved("*", digits)));
    const divisors = new Set([1, 2, 3, 4, 5].flatMap((digits) => solved("/", digits)));
    return [
      ...[...factors].map((factor) => combine(term, "*", factor)),
      // Coarse rounding hides the ratio.
      ...[...new Set([...divisors, 7, 12, 30, 100, 1000])].filter((by) => by > 1).map((by) => combine(term, "/", by)),
    ];
  }

  /** Solving for a factor is slow, and of thousands of compounds few are in any proportion to the labels. */
  function isProportional({ values }: Numeric): boolean {
    const sizeOf = (row: number) => Math.round(10 * Math.log(Math.abs((wanted[row] ?? 0) / (values[row] ?? 0))));
    const many = { ...rows, enough: Math.max(rows.enough, given.length / 3) };
    return votes(many, (row) => (Number.isFinite(sizeOf(row)) ? sizeOf(row) : null)).length > 0;
  }

  /** The tax that an amount includes. */
  const included = (term: Numeric): Numeric[] =>
    [3, 4, 5]
      .flatMap((digits) => solve(term, (value, label) => Number((value / (value - label)).toPrecision(digits)), 1))
      .filter((by) => by > 1 && by < 1.5)
      .map((by) => ({ ...combine(term, "-", combine(term, "/", by)), bits: term.bits + bitsOfNumber(by) + 4 }));

  /** A factor and an offset together, from the slopes between labels that lie far apart, and that are neighbours. */
  function lines(term: Numeric): Numeric[] {
    const points = term.values
      .flatMap((x, row) => (x === null || wanted[row] === null ? [] : [[x, wanted[row]]]))
      .sort(([a], [b]) => a - b);
    const slopesOver = (gap: number) =>
      points.map(([x, y], at) => {
        const [otherX, otherY] = points[(at + gap) % points.length];
        return Number(((y - otherY) / (x - otherX)).toPrecision(3)) || null;
      });
    const likeliest = [points.length >> 1, 1]
      .map(slopesOver)
      .flatMap((slopes) => votes(rows, (row) => (Number.isFinite(slopes[row]) ? slopes[row] : null), 2));
    return [...new Set(likeliest)].flatMap((slope) => {
      const line = combine(term, "*", slope);
      return solve(line, (value, label) => Number((label - value).toFixed(1)), 1).map((by) => shifted(line, by));
    });
  }

  const offset = (term: Numeric) =>
    solve(term, (value, label) => tidy(Number((label - value).toFixed(6)))).map((by) => shifted(term, by));
  const [least, most] = [given.reduce((a, b) => Math.min(a, b)), given.reduce((a, b) => Math.max(a, b))];

  function capped(term: Numeric): Numeric[] {
    const cap = (inner: Numeric, name: "min" | "max", bound: number): Numeric => ({
      text: `${name}(${inner.text}, ${literal(bound)})`,
      bits: inner.bits + bitsOfNumber(bound),
      values: inner.values.map((value) => Math[name](value ?? bound, bound)),
    });
    return [term, cap(term, "min", most), cap(term, "max", least), cap(cap(term, "max", least), "min", most)];
  }

  const measures = distinct([...measuresOf(inputs), ...inputs.dates].filter((term) => !isPrinted || usesPrinted(term)));
  const compounds = distinct(compoundsOf(inputs, isPrinted));
  const plain = [
    ...measures.flatMap((term) => [term, ...scaled(term), ...offset(term), ...(isPrinted ? [] : lines(term))]),
    ...inputs.numbers.filter((term) => !isPrinted || usesPrinted(term)).flatMap(included),
    ...compounds,
    ...(isPrinted
      ? compounds.flatMap((term) => [combine(term, "/", 100), combine(term, "*", 100)])
      : compounds.filter(isProportional).flatMap(scaled)),
    ...measures.flatMap((term) =>
      offset(term)
        .slice(0, 1)
        .concat(isPrinted ? [] : [shifted(term, 1)])
        .flatMap(isPrinted ? () => [] : scaled),
    ),
    ...(step === 1 && most < 100 && !isPrinted
      ? [...inputs.numbers.map((term) => apply("mod", term, most + 1)), ...inputs.texts.flatMap(checkDigitsOf)]
      : []),
  ];
  const holds = (term: Numeric) => near(term, 1e-7) >= rows.enough;
  return distinct(plain.flatMap(rounded).filter(holds).flatMap(capped));
}
