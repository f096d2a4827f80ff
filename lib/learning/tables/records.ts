import type { Token } from "@/lib/learning/spans/tokenized-doc";
import { answerIn, NO_ANSWER, rowByShape, type SettledRow } from "./answers";
import type { Column } from "./columns";
import type { Grid, GridLine } from "./grid-types";
import { tokensOf } from "./headed-tables";
import type { Placement } from "./placement";

type Entry = { caption: Token[]; value: Token[] };

/** Lines that state one row as a form does. `values` has the words of each of the schema's columns that they name. */
type CaptionedRecord = { first: GridLine; last: GridLine; values: Map<number, Token[]> };

const LONGEST_CAPTION = 4;
const NAMES_IT = 0.6;
/** So many lines that name no column end a record. */
const IDLE_LINES = 3;

/** A line's captions with their values: at each colon, or else in a line of two phrases. */
function entriesOn(grid: Grid, line: GridLine): Entry[] {
  const phrases = line.phrases.map((phrase) => tokensOf(grid, phrase));
  const colonIn = (tokens: Token[]) => tokens.findIndex(({ term }) => term.trail.endsWith(":"));
  const entries = phrases.flatMap((tokens, at) => {
    const end = colonIn(tokens) + 1;
    const next = phrases[at + 1] && colonIn(phrases[at + 1]) < 0 ? phrases[at + 1] : [];
    return end > 0 ? { caption: tokens.slice(0, end), value: end < tokens.length ? tokens.slice(end) : next } : [];
  });
  const all = entries.length === 0 && phrases.length === 2 ? [{ caption: phrases[0], value: phrases[1] }] : entries;
  return all.filter(({ caption }) => caption.length <= LONGEST_CAPTION);
}

/** A column that is named again opens the next record. */
function recordsIn({ grid, matchers }: Placement): CaptionedRecord[] {
  const records: CaptionedRecord[] = [];
  for (const line of grid.lines) {
    const named = entriesOn(grid, line).flatMap(({ caption, value }) => {
      const scores = matchers.map((match) => match(caption).score);
      return Math.max(...scores) > NAMES_IT ? { at: scores.indexOf(Math.max(...scores)), value } : [];
    });
    if (named.length === 0) continue;
    const open = records.at(-1);
    if (!open || line.index - open.last.index > IDLE_LINES || open.values.has(named[0].at))
      records.push({ first: line, last: line, values: new Map() });
    const record = records[records.length - 1];
    record.last = line;
    for (const { at, value } of named) if (!record.values.has(at)) record.values.set(at, value);
  }
  return records;
}

/** The rows that are printed as forms, one under another. A first column without a caption is each form's title. */
export function recordRows(placement: Placement, columns: Column[]): SettledRow[] {
  const { grid, best } = placement;
  // A table whose headings name as much of a row is the one meant.
  const least = Math.max(2, columns.length / 2, columns.length * (best?.named ?? 0) + 1);
  const records = recordsIn(placement).filter(({ values }) => values.size >= least);
  // One form alone may be the document's own heading, unless it says nearly everything.
  if (records.length === 1 && records[0].values.size < Math.max(3, 0.75 * columns.length)) return [];
  const isTitled = columns[0]?.kind === "text" && records.every(({ values }) => !values.has(0));
  return records.map(({ first, values }) => {
    const above = grid.lines[first.index - 1];
    const title = isTitled && above?.phrases.length === 1 ? above.tokens : undefined;
    const answers = columns.map((column, at) => {
      if (values.has(at)) return answerIn(grid, column, values.get(at), "It follows a caption that names the column.");
      return at === 0 ? answerIn(grid, column, title, "It is the title over the row's other values.") : NO_ANSWER;
    });
    return rowByShape(first, answers);
  });
}
