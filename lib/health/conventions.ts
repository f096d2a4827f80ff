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

/** Pieces of one sort have one signature: any bracketed number, or one word in any case. Bare figures have none. */
function signatureOf(piece: string | undefined): string | undefined {
  const text = piece?.replace(/^[\s,]+|\s+$/g, "") ?? "";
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
  return [kept, dropped].flatMap((piece, index) => {
    const signature = signatureOf(piece);
    const isAlsoKept = index === 1 && signature === signatureOf(kept);
    return piece && signature && !isAlsoKept ? [{ value, piece, signature, keeps: index === 0 }] : [];
  });
}

function conflictOf(stances: Stance[], edge: Edge): Finding[] {
  const [keep, drop] = [true, false].map((keeps) => stances.filter((stance) => stance.keeps === keeps));
  if (keep.length === 0 || drop.length === 0 || stances.length < 3) return [];
  const [few, many] = keep.length < drop.length ? [keep, drop] : [drop, keep];
  // A label that gives its reason has been looked at.
  if (few.every(({ value }) => value.entry.reason)) return [];

  const spots = [...few, ...many].map(({ value, piece, keeps }) => {
    const text = String(value.entry.value);
    const other =
      edge === "after"
        ? keeps
          ? text.slice(0, -piece.length)
          : text + piece
        : keeps
          ? text.slice(piece.length)
          : piece + text;
    return valueSpot(value, `${keeps ? "Keeps" : "Drops"} “${piece.trim()}”.`, other.trim());
  });
  const example = keep[0].piece.replace(/^[\s,]+|\s+$/g, "");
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
