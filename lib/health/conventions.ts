import { groupBy } from "es-toolkit";
import { formatCount } from "@/lib/format";
import { foldText } from "@/lib/values/text";
import { type CheckedValue, type Finding, valueSpot } from "./finding";

/**
 * The piece at one edge of a text that a labeller may keep or drop: something in brackets, a short suffix or prefix
 * with its mark, a currency sign or a word. `own` finds it in a label, and `beside` in what stands next to one.
 */
const EDGES = {
  after: {
    own: /(?<=\S)(?:\s*\([^()]*\)|[-/]\w{1,3}|,?\s+\S+)$/u,
    beside: /^(?:\s*\([^()]*\)|[-/]\w{1,3}\b|,?\s+\S+)/u,
  },
  before: {
    own: /^(?:\p{Sc}|\([^()]*\)\s*|\p{L}{1,4}\/|\S+\s+)(?=\S)/u,
    beside: /(?:\p{Sc}|\([^()]*\)\s*|\b\p{L}{1,4}\/|\S+\s+)$/u,
  },
};
type Edge = keyof typeof EDGES;

const trimmed = (piece: string) => piece.replace(/^[\s,]+|\s+$/g, "");

/** Pieces of one sort have one signature: any bracketed number, or one word in any case. Bare figures have none. */
function signatureOf(piece: string | undefined): string | undefined {
  const text = trimmed(piece ?? "");
  if (/^\(.*\)$/.test(text)) return /\d/.test(text) ? "(9)" : "(a)";
  if (/^[-/]|\/$|^\p{Sc}$/u.test(text)) return text.toLowerCase().replace(/\d+/g, "9");
  return /\d|:$/.test(text) ? undefined : foldText(text) || undefined;
}

type Stance = { value: CheckedValue; piece: string; signature: string; keeps: boolean };

function stancesOf(value: CheckedValue, edge: Edge): Stance[] {
  const { own, beside } = EDGES[edge];
  const places = (value.onPage?.neighbours ?? []).map((each) => beside.exec(each[edge])?.[0]);
  const kept = own.exec(String(value.entry.value))?.[0];
  // A value that also stands bare somewhere may have been copied from there, unless that is the exception.
  const dropped = places.find(
    (piece) => piece && 2 * places.filter((other) => signatureOf(other) === signatureOf(piece)).length >= places.length,
  );
  const stance = (piece: string | undefined, keeps: boolean): Stance[] => {
    const signature = signatureOf(piece);
    return piece && signature ? [{ value, piece, signature, keeps }] : [];
  };
  const isAlsoKept = signatureOf(dropped) === signatureOf(kept);
  return [...stance(kept, true), ...(isAlsoKept ? [] : stance(dropped, false))];
}

/** The label as it would be under the opposite habit. */
function otherWay({ value, piece, keeps }: Stance, edge: Edge): string {
  const text = String(value.entry.value);
  if (edge === "after") return keeps ? text.slice(0, -piece.length) : text + piece;
  return keeps ? text.slice(piece.length) : piece + text;
}

const FEWEST_STANCES = 3;

function conflictOf(stances: Stance[], edge: Edge): Finding[] {
  const [keep, drop] = [true, false].map((keeps) => stances.filter((stance) => stance.keeps === keeps));
  if (keep.length === 0 || drop.length === 0 || stances.length < FEWEST_STANCES) return [];
  const [few, many] = keep.length < drop.length ? [keep, drop] : [drop, keep];
  // A label that gives its reason has been looked at.
  if (few.every(({ value }) => value.entry.reason)) return [];

  const spots = [...few, ...many].map((stance) =>
    valueSpot(
      stance.value,
      `${stance.keeps ? "Keeps" : "Drops"} “${stance.piece.trim()}”.`,
      otherWay(stance, edge).trim(),
    ),
  );
  const example = trimmed(keep[0].piece);
  return [
    {
      kind: "convention",
      title: `${stances[0].value.title}: ${formatCount(keep.length, "label keeps", "labels keep")} what is printed ${edge} the value, such as “${example}”, and ${formatCount(drop.length, "drops", "drop")} it`,
      advice: "No config can follow both habits. Choose one, and change the labels that follow the other.",
      spots,
    },
  ];
}

/** Labels of one field that treat the same piece of the printed text in opposite ways. */
export function conflictingConventions(values: CheckedValue[]): Finding[] {
  const texts = values.filter(({ entry, field }) => typeof entry.value === "string" && !field.format && !field.choices);
  return (["before", "after"] as const).flatMap((edge) => {
    const stances = texts.flatMap((value) => stancesOf(value, edge));
    const groups = groupBy(stances, ({ value, signature }) => `${value.title} ${signature}`);
    return Object.values(groups).flatMap((group) => conflictOf(group, edge));
  });
}
