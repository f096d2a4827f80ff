import { range, sumBy, uniq } from "es-toolkit";
import { quoted } from "@/lib/config/formula";
import { indexBy } from "@/lib/learning/index-by";
import { constant, type Inputs, type Rows, support, type Textual, votes, within } from "./terms";
import { type Piece, piecesOf } from "./text-pieces";

const MOST_PIECES = 9;
const LONGEST_FIXED = 12;
const BEAM = 16;
/** What explaining one character of one label is worth, in bits. */
const CHARACTER_BITS = 2;

type Part = Piece & { fixed?: string };
/** Some pieces in a row, how far into each label they reach (-1 where they do not fit it), and how many they fit. */
type Start = { parts: Part[]; reach: number[]; bits: number; worth: number; fits: number };

/** Joins the parts as a person would write them: fixed text in one piece, and the parts of one date in one pattern. */
function joined(parts: Part[]): Textual {
  const merged: Pick<Part, "text" | "binds" | "date" | "fixed">[] = [];
  for (const part of parts) {
    const [before, last] = [merged.at(-2), merged.at(-1)];
    const gap = /^[\W_]+$/.test(last?.fixed ?? "") ? (last?.fixed ?? "") : "";
    const open = (gap ? before : last)?.date;
    if (part.fixed && last?.fixed)
      merged.splice(-1, 1, { text: quoted(last.fixed + part.fixed), fixed: last.fixed + part.fixed });
    else if (part.date && open?.of === part.date.of && (gap || open.pattern.at(-1) !== part.date.pattern[0])) {
      const date = { of: open.of, pattern: open.pattern + gap + part.date.pattern };
      merged.splice(gap ? -2 : -1, 2, { text: `date(${date.of}, ${quoted(date.pattern)})`, date });
    } else merged.push(part);
  }
  const texts = merged.map((part) => within({ ...part, bits: 0, values: [] }, 1));
  return {
    // By itself, a field or a sum would be taken for a number.
    text: texts.length === 1 && !/^(?:"|\w+\(.*\)$)/.test(texts[0]) ? `text(${texts[0]})` : texts.join(" & "),
    bits: sumBy(parts, ({ bits }) => bits),
    values: parts[0].values.map((_, row) =>
      parts.some(({ values }) => values[row] === null) ? null : parts.map(({ values }) => values[row]).join(""),
    ),
  };
}

/** Formulas that spell the labels from left to right, out of pieces of the inputs and fixed text. */
export function textRules(inputs: Inputs, rows: Rows): Textual[] {
  const { labels, owners } = rows;
  const pieces = piecesOf(inputs, rows);
  if (pieces.length === 0) return [];
  /** For each row, the pieces that are in its label, by their text. */
  const inLabel = labels.map((label, row) =>
    indexBy(pieces, ({ values: { [row]: value } }) => (value !== null && label?.includes(value) ? [value] : [])),
  );

  /** The pieces that come next in enough of the labels. */
  function piecesAfter({ reach }: Start): Part[] {
    const counts = new Map<Piece, number>();
    for (const [row, at] of reach.entries()) {
      if (at < 0) continue;
      for (const [value, alike] of inLabel[row]) {
        if (labels[row]?.startsWith(value, at))
          for (const piece of alike) counts.set(piece, (counts.get(piece) ?? 0) + 1);
      }
    }
    return [...counts.keys()].filter((piece) => (counts.get(piece) ?? 0) >= rows.enough);
  }

  function fixedAfter({ reach }: Start): Part[] {
    const next = (length: number) => (row: number) =>
      (reach[row] >= 0 && labels[row]?.slice(reach[row], reach[row] + length)) || null;
    return uniq(range(1, LONGEST_FIXED + 1).flatMap((length) => votes(rows, next(length)))).map((fixed) => ({
      ...constant(fixed, labels.length),
      // A figure that stays the same in a few documents, such as the year, seldom stays so for good.
      bits: 4 + 4 * fixed.length + 3 * (fixed.match(/[1-9]/g)?.length ?? 0),
      fixed,
    }));
  }

  function extended({ parts, reach, bits }: Start, part: Part): Start {
    let [fits, characters, owner, furthest] = [0, 0, -1, 0];
    const next = reach.map((at, row) => {
      const value = part.values[row];
      if (at < 0 || value === null || !labels[row]?.startsWith(value, at)) return -1;
      if (owners[row] !== owner) [owner, furthest, fits] = [owners[row], 0, fits + 1];
      characters += Math.max(0, at + value.length - furthest);
      furthest = Math.max(furthest, at + value.length);
      return at + value.length;
    });
    const worth = CHARACTER_BITS * (characters + 4 * fits) - bits - part.bits;
    return { parts: [...parts, part], reach: next, bits: bits + part.bits, worth, fits };
  }

  const whole: Textual[] = [];
  const shortest = new Map<string, number>();
  const wholeIn = ({ reach }: Start) => support(rows, (row) => reach[row] === labels[row]?.length);
  const reach = labels.map((label) => (label === null ? -1 : 0));
  let beam: Start[] = [{ parts: [], reach, bits: 0, worth: 0, fits: 0 }];
  for (let length = 0; length < MOST_PIECES && beam.length > 0; length++) {
    const next = beam
      .flatMap((start) => [...piecesAfter(start), ...fixedAfter(start)].map((part) => extended(start, part)))
      .filter(({ fits }) => fits >= rows.enough)
      .sort((a, b) => b.worth - a.worth)
      .slice(0, 40 * BEAM)
      .filter(({ reach, bits }) => {
        const key = reach.join();
        return bits < (shortest.get(key) ?? Infinity) && shortest.set(key, bits);
      });
    const finished = next.filter((start) => wholeIn(start) >= rows.enough).slice(0, 2 * BEAM);
    whole.push(...finished.map(({ parts }) => joined(parts)));
    if (finished.some((start) => wholeIn(start) === new Set(owners).size)) break;
    // Those that reach furthest, and those that fit the most labels, however little of them.
    beam = uniq([...next.slice(0, BEAM), ...next.toSorted((a, b) => b.fits - a.fits).slice(0, BEAM / 2)]);
  }
  return whole;
}
