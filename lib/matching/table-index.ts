import { setImmediate } from "node:timers/promises";
import { difference, range, sortBy, sumBy, uniqBy } from "es-toolkit";
import { distance } from "fastest-levenshtein";
import { partsOf, wordsOf } from "./name-parts";

type Row = readonly [id: string, text: string, ...rest: string[]];

/** In letters. A shorter word with another letter is often another name, as Miller and Muller are. */
const SHORTEST = { name: 10, misreadWord: 5, misspeltWord: 9 };
/** A name of this many letters may have two slips. */
const LONG_NAME = 24;
const MOST_SLIPS = 2;
/** In letters. A name with a slip has room for two pieces, and one with two for three. */
const PIECE = 4;
/** Longer values are not names, and comparing them with every row would be slow. */
const LONGEST_QUERY = 300;
/** So many are indexed in about ten milliseconds. */
const ROWS_AT_ONCE = 1000;

/** The order of a name's words means nothing, as in "Doe, Jane". That of a code's parts does. */
const keyOf = (core: string[]) => (core.some((word) => /\d/.test(word)) ? core : core.toSorted()).join(" ");

/** Only a break between two numbers carries meaning: PO 12 is PO12, but 1-23 is not 12-3. */
const spellingOf = (words: string[]) => words.join(" ").replace(/(?<!\d) | (?!\d)/g, "");

/** The same for words that OCR confuses. */
const shapeOf = (word: string) => word.replaceAll("i", "l").replaceAll("e", "c").replaceAll("h", "b");

/** The first, second or third few letters of a name, taken `shift` letters from their usual place. */
const pieceOf = (letters: string, piece: number, shift = 0) =>
  piece + letters.slice(piece * PIECE + shift, (piece + 1) * PIECE + shift);

function addTo(rowsByKey: Map<string, number[]>, key: string, at: number): void {
  if (!rowsByKey.get(key)?.push(at)) rowsByKey.set(key, [at]);
}

/** Finds the rows of a table that a value names. A wrong match is worse than none, since none goes to a person. */
export class TableIndex<Each extends Row> {
  private readonly bySpelling = new Map<string, number[]>();
  private readonly byCore = new Map<string, number[]>();
  private readonly byPiece = new Map<string, number[]>();
  private readonly vocabulary = new Set<string>();
  /** For each row, its core without spaces. */
  private readonly letters: string[] = [];

  private constructor(readonly rows: Each[]) {}

  /** Pauses every few rows, so that a server goes on answering while it indexes a long table. */
  static async of<Each extends Row>(rows: Each[]): Promise<TableIndex<Each>> {
    const index = new TableIndex(rows);
    for (const [at, [, text]] of rows.entries()) {
      if (at % ROWS_AT_ONCE === 0) await setImmediate();
      const words = wordsOf(text);
      const { core } = partsOf(words);
      addTo(index.bySpelling, words.join(""), at);
      addTo(index.byCore, keyOf(core), at);
      for (const word of core) index.vocabulary.add(word);
      const letters = core.join("");
      index.letters.push(letters);
      for (const piece of range(MOST_SLIPS + 1)) addTo(index.byPiece, pieceOf(letters, piece), at);
    }
    return index;
  }

  /** One row for each id that fits, under the strictest reading that any row fits. */
  match(value: string): Each[] {
    const words = value.length > LONGEST_QUERY ? [] : wordsOf(value);
    if (words.length === 0) return [];
    const { core, form } = partsOf(words);
    const rowsAt = (places: number[] = []) => places.map((at) => this.rows[at]);
    // Acme GmbH is not Acme Ltd, but either may be Acme.
    const ofForm = ([, text]: Each) => !form || ["", form].includes(partsOf(wordsOf(text)).form);
    const alike = rowsAt(this.bySpelling.get(words.join("")));
    const readings = [
      () => alike.filter(([, text]) => spellingOf(wordsOf(text)) === spellingOf(words)),
      // Printed or stored with no breaks at all.
      () => alike.filter(([, text]) => [words, wordsOf(text)].some((each) => !spellingOf(each).includes(" "))),
      () => rowsAt(this.byCore.get(keyOf(core))).filter(ofForm),
      () => rowsAt(this.misspelt(core)).filter(ofForm),
    ];
    for (const read of readings) {
      const found = read();
      if (found.length > 0) return uniqBy(found, ([id]) => id);
    }
    return [];
  }

  /** A word that the table has anywhere is meant as it is written, and is no slip for another. */
  private misspelt(core: string[]): number[] {
    const letters = core.join("");
    const mayBeSlip = (word: string) =>
      word.length >= SHORTEST.misreadWord && !/\d/.test(word) && !this.vocabulary.has(word);
    if (letters.length < SHORTEST.name || !core.some(mayBeSlip)) return [];
    const slips = letters.length >= LONG_NAME ? MOST_SLIPS : 1;
    const near: number[] = [];
    // Of one piece more than there are slips, one is unharmed, though the slips before it may have moved it.
    const pieces = range(slips + 1).flatMap((piece) =>
      range(-slips, slips + 1).map((shift) => pieceOf(letters, piece, shift)),
    );
    for (const at of new Set(pieces.flatMap((piece) => this.byPiece.get(piece) ?? []))) {
      const other = this.letters[at];
      if (Math.abs(other.length - letters.length) > slips || distance(letters, other) > slips) continue;
      const theirs = partsOf(wordsOf(this.rows[at][1])).core;
      const isSlip = (word: string) =>
        mayBeSlip(word) && (word.length >= SHORTEST.misspeltWord || theirs.map(shapeOf).includes(shapeOf(word)));
      if (theirs.length === core.length && difference(core, theirs).every(isSlip)) near.push(at);
    }
    return near.sort((a, b) => a - b);
  }

  /** For a person to choose from: the rows with that id, those that match, and then the most alike. */
  search(query: string, most: number): Each[] {
    const { core } = partsOf(wordsOf(query.slice(0, LONGEST_QUERY)));
    const letters = core.join("");
    const alike: { at: number; likeness: number }[] = [];
    for (const [at, other] of letters ? this.letters.entries() : []) {
      const shared = sumBy(core, (word) => (other.includes(word) ? word.length : 0));
      const spelt = 1 - distance(letters, other) / Math.max(letters.length, other.length);
      const likeness = shared / letters.length + spelt;
      if (likeness > 0.5) alike.push({ at, likeness });
    }
    const nearest = sortBy(alike, [({ likeness }) => -likeness]).slice(0, 10 * most);
    const named = this.rows.filter(([id]) => id === query.trim());
    return uniqBy([...named, ...this.match(query), ...nearest.map(({ at }) => this.rows[at])], ([id]) => id).slice(
      0,
      most,
    );
  }
}
