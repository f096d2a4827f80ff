import { zip } from "es-toolkit";
import { heightOf } from "@/lib/documents/geometry";
import { spanText } from "@/lib/learning/spans/span";
import type { TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { addressesOf } from "./addresses";
import { opensWithCaption, type Run } from "./captions";
import { type Figure, figuresIn, kindOfFigure, textOf } from "./figures";
import { holdsOf, type Pair } from "./pairs";
import { partyOf } from "./parties";
import { nameFrom, type Sighting } from "./proposal";

const MOST_LINES = 4;
/** A part of a value is offered, but not ticked. */
const PART_STRENGTH = 0.32;

/** The lines that go on from a value: close under it, starting where it does, and with no caption of their own. */
function linesUnder(doc: TokenizedDoc, value: Run): string[] {
  const lines: string[] = [];
  const { x0, phrase: own } = doc.tokens[value.first];
  const start = own.line.phrases[own.line.phrases.indexOf(own) - 1] ?? own;
  for (let upper = own, line = own.below; line && lines.length < MOST_LINES; upper = line, line = line.below) {
    const left = line.line.phrases[line.line.phrases.indexOf(line) - 1];
    const hasCaption =
      opensWithCaption(doc, line) ||
      (left && left.x0 < own.x0 && Math.abs(left.x0 - start.x0) < 0.01 && opensWithCaption(doc, left));
    const isPlain = figuresIn(doc, line.first, line.last).every(({ shape }) => shape === "number" || shape === "code");
    const linesUp = [x0, ...(own.isProse ? [own.x0] : [])].some((edge) => Math.abs(line.x0 - edge) <= 0.01);
    if (hasCaption || !isPlain || !linesUp || line.y0 - upper.y1 > 0.8 * heightOf(line)) break;
    lines.push(textOf(doc, line.first, line.last));
  }
  return lines;
}

/** A line that stops on a joining word or mark goes on below. */
const UNFINISHED = /(?:[,&–-]|\s(?:and|of|the|for|to|with|und|et|de|y))$/i;
const LONG_LINE = 8;

/** A text with those of the lines under it that it wraps onto. */
function wrapped(text: string, under: string[]): string {
  const lines = [text];
  for (const line of under) {
    const last = lines[lines.length - 1];
    const words = last.split(" ").length;
    const isFull = lines.length === 1 ? words > 3 && !/\d/.test(line) : words >= LONG_LINE;
    if (!isFull && !UNFINISHED.test(last)) break;
    lines.push(line);
  }
  return lines.join(" ");
}

/** “Age/Sex: 44 / Female” holds two values. */
function slashedParts(caption: string, text: string): [name: string, value: string][] {
  const [names, values] = [caption.split("/").map(nameFrom), text.split("/").map((part) => part.trim())];
  return names.length > 1 && names.length === values.length ? zip(names, values) : [];
}

/** What a pair states. That may be several things: the two ends of a period, a date and its time, a tax and its rate. */
export function sightingsOf(doc: TokenizedDoc, { caption, value, strength }: Pair): Sighting[] {
  const printed = textOf(doc, caption.first, caption.last);
  const day = figuresIn(doc, caption.first, caption.last).find(({ shape }) => shape === "day");
  const name =
    nameFrom(printed.replace(day?.value ?? "", "").replace(/\(.*\)|@?\s?[\d.,]+\s?%/g, "")) || nameFrom(printed);
  const base = { name, strength, caption: printed, at: value.first };
  const of = (figure: Figure, suffix = "", weight = 1): Sighting => ({
    ...base,
    name: name + suffix,
    kind: kindOfFigure(figure),
    value: figure.value,
    at: figure.first,
    strength: strength * weight,
  });
  const asPart = (part: string, text: string): Sighting => {
    return { ...base, name: `${name}_${part}`, kind: "text", value: text, strength: Math.min(strength, PART_STRENGTH) };
  };
  const figures = figuresIn(doc, value.first, value.last);
  const having = (shape: Figure["shape"]) => figures.filter((figure) => figure.shape === shape);
  const words = value.last - value.first + 1 - figures.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  const [dates, [time], [amount]] = [having("date"), having("time"), having("amount")];
  const rate = figuresIn(doc, caption.first, caption.last).find(({ shape }) => shape === "percent");
  // The brackets of “Tax (10%)” are no minus sign.
  const rates = rate ? [{ ...of(rate, "_rate", 0.8), value: rate.value.replace("-", "") }] : [];

  const address = addressesOf(doc).find(({ first }) => first === value.first);
  if (address) return [{ ...base, kind: "text", value: spanText(doc, address).replace(/,?\n/g, ", ") }];
  if (dates.length === 2 && words <= 3) return [of(dates[0], "_start"), of(dates[1], "_end")];
  if (dates.length === 1 && words <= 2) return [of(dates[0]), ...(time ? [of(time, "_time", 0.7)] : [])];
  const isCode =
    /\bending(?: in)?$/i.test(printed) ||
    holdsOf(caption, "holds").some((holds) => ["code", "phone", "taxId", "postcode"].includes(holds));
  if (amount && words <= 2 && !isCode) return [of(amount), ...rates];
  const isCount = figures[0]?.shape === "number";
  const isWhole = figures.length === 1 && (words === 0 || (words === 1 && isCount && figures[0].first === value.first));
  if (isWhole && !(isCode && isCount)) {
    const isMoney = isCount && [...holdsOf(caption, "holds"), ...holdsOf(caption, "hints")].includes("money");
    const unit = words === 1 ? [asPart("unit", textOf(doc, value.last, value.last))] : [];
    return [{ ...of(figures[0]), ...(isMoney && { kind: "amount" as const }) }, ...rates, ...unit];
  }
  const [text] = textOf(doc, value.first, value.last).split(/ [·•] /);
  if (/^(?:yes|no)$/i.test(text)) return [{ ...base, kind: "boolean", value: text }];
  const parts = slashedParts(printed, text);
  if (parts.length > 0) return parts.map(([part, each]) => ({ ...base, name: part, kind: "text", value: each }));
  const more = linesUnder(doc, value);
  const asText = (lines: string[], joint: string): Sighting => ({ ...base, kind: "text", value: lines.join(joint) });
  if (holdsOf(caption, "holds").includes("address")) return [asText([text, ...more], ", ")];
  if (partyOf(caption)) {
    const address = { ...asText(more, ", "), name: `${name}_address`, strength: 0.8 * strength };
    return [
      asText([UNFINISHED.test(text) ? wrapped(text, more) : text], ""),
      ...(more.length > 1 && /\d/.test(address.value) ? [address] : []),
    ];
  }
  const whole = asText([wrapped(text, more)], "");
  // Where words come with a figure, as in “Ann Lee (E-1042)”, either may be what is wanted.
  const [, outside, inside] = /^(.*\p{L}.*?) \(([^()]+)\)$/u.exec(text) ?? [];
  if (outside) return [whole, asPart("name", outside), asPart("code", inside)];
  const inner = words > 0 && figures.find(({ shape }) => shape !== "number" && shape !== "code");
  return inner ? [whole, { ...of(inner, `_${inner.shape}`), strength: Math.min(strength, PART_STRENGTH) }] : [whole];
}
