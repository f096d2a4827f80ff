import { isCurrency } from "@/lib/values/currencies";
import { plainFigures } from "@/lib/values/plain-figures";
import type { SignMark } from "./span";
import type { Token, TokenizedDoc } from "./tokenized-doc";

/** Some tokens of one phrase. */
export type Run = { first: number; last: number };

function textOfRun({ tokens }: TokenizedDoc, { first, last }: Run): string {
  let text = "";
  for (let at = first; at <= last; at++) text += (at === first || tokens[at].glued ? "" : " ") + tokens[at].term.text;
  return plainFigures(text);
}

const plain = (token: Token | undefined) => plainFigures(token?.term.text ?? "");

/** The token so many steps along, if it is in the same phrase. */
function beside({ tokens }: TokenizedDoc, index: number, step: number): Token | undefined {
  return tokens[index + step]?.phrase === tokens[index].phrase ? tokens[index + step] : undefined;
}

/** The run with the currency that stands beside it, even beyond a sign, as in `USD - 5.00`. */
export function withCurrency(doc: TokenizedDoc, run: Run): (Run & { currency: string }) | null {
  for (const step of [-1, 1]) {
    let token = beside(doc, step < 0 ? run.first : run.last, step);
    if (token && /^[-()]$/.test(plain(token))) token = beside(doc, token.index, step);
    if (token && !token.term.hasDigit && isCurrency(token.term.core))
      return {
        first: Math.min(run.first, token.index),
        last: Math.max(run.last, token.index),
        currency: token.term.core,
      };
  }
  return null;
}

/** A run, with the tokens of its sign where that is certain. */
type Signed = Run & { sign: SignMark };

/** A contract spells a sum out and repeats it in brackets. */
const ENDS_A_SPELLED_SUM = /^(?:dollars?|euros?|pounds?|cents?|percent|hundred|thousand|million|only)$/;

function bracketsAround(doc: TokenizedDoc, run: Run): Signed | null {
  const first = run.first - Number(plain(beside(doc, run.first, -1)) === "(");
  const last = run.last + Number(plain(beside(doc, run.last, 1)).startsWith(")"));
  const text = textOfRun(doc, { first, last });
  if (!/^\D*\(.*\d\D*\)\D*$/.test(text)) return null;
  const before = beside(doc, first, -1);
  if (ENDS_A_SPELLED_SUM.test(before?.term.folded ?? "")) return null;
  const { isProse } = doc.tokens[first].phrase;
  const standsAlone = (!before || before.term.trail.endsWith(":")) && !beside(doc, last, 1);
  const isSign = !text.startsWith("(") || (!isProse && (standsAlone || !/^\(\d+\)/.test(text)));
  return isSign ? { first, last, sign: "brackets" } : { ...run, sign: "aside" };
}

/** How much wider the gap before a dash must be than the gap after, for it to belong to the number. */
const NEARER = 1.5;

function dashBefore(doc: TokenizedDoc, run: Run): Signed | null {
  const start = doc.tokens[run.first];
  const [affix] = textOfRun(doc, run).split(/\d/, 1);
  // Dashes in a row are a leader, and one that is stuck to a caption may be punctuation, as in `Total:-500`.
  if (/[-△▲]/.test(affix))
    return { ...run, sign: /--|:-/.test(affix) || (start.glued && affix[0] === "-") ? "dash" : "minus" };

  const dash = beside(doc, run.first, -1);
  if (!dash || !/^[-△▲]$/.test(plain(dash))) return null;
  const before = beside(doc, dash.index, -1);
  const isBullet = dash.index === dash.phrase.line.phrases[0].first && beside(doc, run.last, 1) !== undefined;
  const isSign = before
    ? !dash.glued && (before.term.trail.endsWith(":") || dash.x0 - before.x1 > NEARER * (start.x0 - dash.x1))
    : !isBullet;
  return isSign && !dash.phrase.isProse ? { ...run, first: dash.index, sign: "minus" } : { ...run, sign: "dash" };
}

function dashAfter(doc: TokenizedDoc, run: Run): Signed | null {
  const text = textOfRun(doc, run);
  // `12,-` and `500/-` say that there are no cents, and so may `¥1,000-`.
  if (/(?:\d ?|[^\d.,/ -])-(?:[^\d-]*)$/.test(text) && !/\d[.,/]-\D*$/.test(text))
    return { ...run, sign: /^\d|[.,]\d\d(?!\d)/.test(text) ? "minus" : "dash" };

  const dash = beside(doc, run.last, 1);
  if (!dash || plain(dash) !== "-") return null;
  const next = beside(doc, dash.index, 1);
  if (!next) return dash.phrase.isProse ? null : { ...run, last: dash.index, sign: "minus" };
  return next.term.hasDigit ? { ...run, sign: "dash" } : null;
}

/** Accounts put CR or DR after an amount, at times in a column of its own. */
function sideAfter(doc: TokenizedDoc, run: Run): Signed | null {
  const [last, next] = [doc.tokens[run.last], doc.tokens[run.last + 1]];
  const isApart =
    next?.phrase.line === last.phrase.line && (next.phrase === last.phrase || next.index === next.phrase.last);
  const [, side] =
    /\d(cr|dr|db)$/i.exec(last.term.core) ?? (isApart ? /^(cr|dr|db)$/.exec(next.term.folded) : null) ?? [];
  return side ? { ...run, sign: side.toLowerCase() === "cr" ? "CR" : "DR" } : null;
}

/** Spreadsheets put the sign of an amount at the far edge of its cell, where a lone dash may also be another cell's nil. */
function signAcrossGap(doc: TokenizedDoc, run: Run): Signed | null {
  const [start, previous] = [doc.tokens[run.first], doc.tokens[run.first - 1]];
  if (previous?.phrase === start.phrase || previous?.phrase.line !== start.phrase.line) return null;
  const [, currency] = /^- ?(\S*)$/.exec(textOfRun(doc, previous.phrase)) ?? [];
  if (currency === undefined || (currency && !isCurrency(currency))) return null;
  return { ...run, sign: currency ? "minus" : "dash" };
}

/** How many tokens the name of a currency that is not known may take. */
const UNKNOWN_CURRENCY = 2;

/** A sign beyond a short word, as in `-Nfk 5.00` or `(5,00 ден.)`, or one that writing from right to left has moved. */
function signBeyondWord(doc: TokenizedDoc, run: Run): Signed | null {
  const { phrase } = doc.tokens[run.first];
  const first = Math.max(phrase.first, run.first - UNKNOWN_CURRENCY);
  const text = textOfRun(doc, { first, last: Math.min(phrase.last, run.last + UNKNOWN_CURRENCY) });
  const isBracketed = /\([^\d()]{0,9}\d[\d.,' ]*[^\d()]{0,9}\)/.test(text) || /\).*\(/.test(textOfRun(doc, run));
  if (isBracketed || /\d\) [^\d()]{0,5}\(/.test(text)) return { ...run, sign: "aside" };
  return /(?:^| )-[^\d ]|\d\D{1,8}\S-$/.test(text) ? { ...run, sign: "dash" } : null;
}

const FINDERS = [bracketsAround, dashBefore, dashAfter, sideAfter, signAcrossGap, signBeyondWord];

/** What on the page may make a number negative. The run is its digits and currency. */
export function signOf(doc: TokenizedDoc, run: Run): Signed | null {
  const { phrase } = doc.tokens[run.first];
  const near = doc.tokens.slice(Math.max(0, run.first - UNKNOWN_CURRENCY), run.last + UNKNOWN_CURRENCY + 1);
  // Most numbers have nothing of the kind near them.
  if (
    !near.some(
      (token) => token.phrase.line === phrase.line && /[\p{Pd}−(（△▲]|(?:[cd]r|db)\W?$/iu.test(token.term.text),
    )
  )
    return null;
  for (const find of FINDERS) {
    const signed = find(doc, run);
    if (signed) return signed;
  }
  return null;
}
