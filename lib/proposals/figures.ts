import { interpret } from "@/lib/learning/notation/interpret";
import { entitiesIn } from "@/lib/learning/spans/entities/entities";
import type { EntityKind } from "@/lib/learning/spans/entities/entity";
import { numberSpans } from "@/lib/learning/spans/number-spans";
import { type Span, spanText } from "@/lib/learning/spans/span";
import { remember, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { dateSpans } from "@/lib/learning/spans/value-spans";
import { readDate, writeDate } from "@/lib/values/dates";
import type { ValueKind } from "@/lib/values/kinds/kinds";

const IDENTIFIERS = ["email", "url", "iban", "bic", "taxNumber", "phone"] as const satisfies EntityKind[];

/** A value that its shape alone tells from the words around it. */
export type Figure = Pick<Span, "first" | "last"> & {
  shape: "date" | "day" | "time" | "amount" | "percent" | "number" | "code" | (typeof IDENTIFIERS)[number];
  value: string;
};

export const kindOfFigure = ({ shape }: Figure): ValueKind =>
  shape === "date" || shape === "amount" || shape === "percent" || shape === "number" ? shape : "text";

export const textOf = (doc: TokenizedDoc, first: number, last: number): string =>
  spanText(doc, { first, last, down: false }).replaceAll("\n", " ").trim();

function meaningOf(doc: TokenizedDoc, { parsed }: Span): string {
  if (!parsed) return "";
  const { meaning } = interpret(doc, parsed, { dayOrder: null, conventions: { byRegion: true } });
  return "date" in meaning ? writeDate(meaning.date) : meaning.digits;
}

function shapeOfNumber(doc: TokenizedDoc, { first, last, parsed }: Span): Figure["shape"] {
  const printed = textOf(doc, first, last);
  if (printed.includes("%") || doc.tokens[last + 1]?.term.text.startsWith("%")) return "percent";
  if (parsed && "number" in parsed && (parsed.number.currency || parsed.number.decimals === 2)) return "amount";
  return /^(?:\d{5,}|0\d+)$/.test(printed) ? "code" : "number";
}

/** “Jan 11” or “11 January”, in a year. */
function dayAt(doc: TokenizedDoc, first: number, year: number): string | undefined {
  const [a, b] = doc.tokens.slice(first, first + 2);
  const isDay =
    b?.phrase === a.phrase && /^(?:\p{L}{3,} \d\d?|\d\d? \p{L}{3,})$/u.test(`${a.term.core} ${b.term.core}`);
  const date = isDay ? readDate(`${a.term.core} ${b.term.core} ${year}`) : null;
  return date ? writeDate(date[date.orders[0]]) : undefined;
}

const LEAP_YEAR = 2000;

/** For each token, the figure that it is part of. Where two overlap, the more particular shape wins. */
export const figuresAt = (doc: TokenizedDoc): (Figure | undefined)[] =>
  remember(doc, "figures", () => {
    const figures = new Array<Figure | undefined>(doc.tokens.length).fill(undefined);
    function add({ first, last }: Pick<Span, "first" | "last">, shape: Figure["shape"], value?: string) {
      if (figures.slice(first, last + 1).some(Boolean)) return;
      figures.fill({ first, last, shape, value: value ?? textOf(doc, first, last) }, first, last + 1);
    }
    for (const span of dateSpans(doc)) add(span, "date", meaningOf(doc, span));
    for (const { index, phrase } of doc.tokens) {
      if (!dayAt(doc, index, LEAP_YEAR)) continue;
      // The start of “Dec 11 - Jan 9, 2024” takes its year from the end.
      const end = figures[index + 3];
      const run = { first: index, last: index + 1 };
      if (end?.shape !== "date" || end.last > phrase.last) add(run, "day");
      else {
        const year = Number.parseInt(end.value, 10);
        add(
          run,
          "date",
          [year, year - 1].map((each) => dayAt(doc, index, each)).find((day) => day && day <= end.value),
        );
      }
    }
    for (const shape of IDENTIFIERS) for (const span of entitiesIn(doc)) if (span.kind === shape) add(span, shape);
    for (const { index, term } of doc.tokens) {
      if (!/^[0-2]?\d:[0-5]\d(?::\d\d)?(?:[ap]m)?$/i.test(term.core)) continue;
      add({ first: index, last: index + Number(/^[ap]m$/.test(doc.tokens[index + 1]?.term.folded ?? "")) }, "time");
    }
    for (const span of numberSpans(doc).toSorted((a, b) => b.last - b.first - (a.last - a.first))) {
      const shape = shapeOfNumber(doc, span);
      add(span, shape, shape === "code" ? undefined : meaningOf(doc, span));
    }
    for (const { index, term } of doc.tokens)
      if (term.hasDigit && term.core.length > 2) add({ first: index, last: index }, "code");
    return figures;
  });

export const figuresIn = (doc: TokenizedDoc, first: number, last: number): Figure[] =>
  [...new Set(figuresAt(doc).slice(first, last + 1))].filter((figure) => figure !== undefined);
