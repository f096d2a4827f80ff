import { once } from "es-toolkit";
import { z } from "zod";
import { type DayOrder, fittingOrders, writeDate } from "@/lib/values/dates";
import { KINDS, valueKindSchema } from "@/lib/values/kinds/kinds";
import { foldText } from "@/lib/values/text";
import { currencySpans } from "./currency-spans";
import { entitiesIn } from "./entities/entities";
import { ENTITY_KINDS } from "./entities/entity";
import { numberSpans } from "./number-spans";
import { foldedText, type Span } from "./span";
import { stemOf } from "./terms";
import { codeSpans, textSpans } from "./text-spans";
import { remember, type TokenizedDoc } from "./tokenized-doc";
import { dateSpans, kindSpans, quantitySpans } from "./value-spans";
import { withWholeSpans } from "./whole-spans";

/** Set where the field is a list, so that the items of the document's lists are candidates. */
const inLists = z.literal(true).optional();

/** What a field's values are, and so which spans could be one. */
export const candidateTypeSchema = z.discriminatedUnion("as", [
  z.strictObject({ as: z.enum(["date", "number"]) }),
  z.strictObject({ as: z.literal("quantity"), ofTime: z.literal(true).optional() }),
  z.strictObject({ as: z.literal("kind"), kind: valueKindSchema, converts: z.boolean() }),
  z.strictObject({ as: z.literal("currency"), asCode: z.boolean() }),
  z.strictObject({ as: z.literal("code"), words: z.int(), loose: z.boolean().optional(), inLists }),
  z.strictObject({
    as: z.literal("text"),
    tokens: z.int(),
    lines: z.int(),
    lowerCase: z.boolean(),
    loose: z.boolean().optional(),
    kinds: z.array(z.enum(ENTITY_KINDS)).optional(),
    inLists,
  }),
]);
export type CandidateType = z.infer<typeof candidateTypeSchema>;

export type Candidates = {
  doc: TokenizedDoc;
  type: CandidateType;
  /** Names these candidates among what the document remembers. */
  id: string;
  spans: Span[];
  /** The same for spans that say the same. */
  keyOf: (option: number) => string;
  /** Those that one of the config's patterns points at. */
  matched?: Set<Span>;
};

/** The orders of day, month and year that a document's own dates leave possible, likeliest first. */
export const dayOrdersOf = (doc: TokenizedDoc): DayOrder[] =>
  remember(doc, "day orders", () =>
    fittingOrders(
      candidatesOf(doc, { as: "date" }).spans.flatMap(({ parsed }) => (parsed && "date" in parsed ? parsed.date : [])),
    ),
  );

export const quantityKey = (digits: string, unit: string): string => `${digits} ${stemOf(foldText(unit))}`;

function spansOf(doc: TokenizedDoc, type: CandidateType): Span[] {
  if (type.as === "text") return withWholeSpans(doc, textSpans(doc, type), type);
  if (type.as === "quantity" && type.ofTime) return entitiesIn(doc).filter(({ kind }) => kind === "duration");
  if (type.as === "kind") return kindSpans(doc, KINDS[type.kind]);
  if (type.as === "currency") return currencySpans(doc, type.asCode);
  if (type.as === "code") return codeSpans(doc, type);
  return { date: dateSpans, number: numberSpans, quantity: quantitySpans }[type.as](doc);
}

function keyOf(doc: TokenizedDoc, span: Span): string {
  const { parsed } = span;
  if (!parsed) return span.meaning ?? foldedText(doc, span);
  if ("date" in parsed) return writeDate(parsed.date[dayOrdersOf(doc)[0]]);
  return parsed.unit ? quantityKey(parsed.number.digits, parsed.unit) : parsed.number.digits;
}

export function candidatesAmong(doc: TokenizedDoc, type: CandidateType, id: string, spans: Span[]): Candidates {
  const keys = once(() => new Array<string | undefined>(spans.length));
  return { doc, type, id, spans, keyOf: (option) => (keys()[option] ??= keyOf(doc, spans[option])) };
}

export function candidatesOf(doc: TokenizedDoc, type: CandidateType): Candidates {
  const id = Object.values(type).join(" ");
  return remember(doc, `candidates ${id}`, () => candidatesAmong(doc, type, id, spansOf(doc, type)));
}
