import { chunk, range, sumBy } from "es-toolkit";
import type { Transcript } from "@/lib/pipeline/page-jobs";
import type { ListField } from "@/lib/schema/schema";
import { linesNaming } from "./lines-naming";
import { linesIn, type ModelTask, type View, viewOfLines } from "./show";

/** What a page counts as when it has no words and is shown as an image. */
const LINES_OF_A_PICTURE = 50;
/** Enough for a row that runs over the edge of a part. */
const OVERLAP = 3;
const FEWEST_LINES = 8;
const HEADING_REACH = 2000;

const sizeOfPage = (transcript: Transcript, page: number) =>
  linesIn(transcript, { pages: [page] }).length || LINES_OF_A_PICTURE;

export const sizeOf = (transcript: Transcript, view: View): number =>
  view.lines?.length ?? sumBy(view.pages, (page) => sizeOfPage(transcript, page));

const evenChunks = (lines: number[], most: number) =>
  chunk(lines, Math.ceil(lines.length / Math.ceil(lines.length / most)));

/** Cuts a view into parts of at most so many lines, between pages where it can. */
export function partsOf(transcript: Transcript, view: View, most: number): View[] {
  if (sizeOf(transcript, view) <= most) return [view];
  if (view.lines) return evenChunks(view.lines, most).map((lines) => viewOfLines(transcript, lines, view.context));
  const runs: View[] = [];
  for (const page of view.pages) {
    const last = runs.at(-1);
    if (last && sizeOf(transcript, last) + sizeOfPage(transcript, page) <= most) last.pages.push(page);
    else runs.push({ pages: [page], context: view.context });
  }
  return runs.flatMap((run) => {
    const lines = linesIn(transcript, run);
    return lines.length > most ? partsOf(transcript, { ...run, lines }, most) : [run];
  });
}

/** Smaller parts for a view whose answer was cut off. None when it cannot be cut further. */
export function halvesOf(transcript: Transcript, view: View): View[] {
  const size = sizeOf(transcript, view);
  const halves = size < 2 * FEWEST_LINES ? [] : partsOf(transcript, view, Math.ceil(size / 2));
  return halves.length > 1 ? halves : [];
}

/** The line before `end` that best names a table's columns. */
function headingBefore(transcript: Transcript, { item }: ListField, end: number): number[] {
  const names = item.kind === "group" ? item.fields.map(({ name }) => name).join(" ") : "";
  const before = { ...transcript, lines: transcript.lines.slice(Math.max(0, end - HEADING_REACH), end) };
  const best = linesNaming(before, names).find(({ count }) => count >= 2);
  return best ? [end - before.lines.length + best.line] : [];
}

/** A part together with the table's heading and the lines at its edges. */
export function withContext({ transcript }: ModelTask, list: ListField, part: View): View {
  const own = linesIn(transcript, part);
  if (own.length === 0) return part;
  const [first, last] = [own[0], own[own.length - 1]];
  const edges = [
    ...range(Math.max(0, first - OVERLAP), first),
    ...range(last + 1, Math.min(transcript.lines.length, last + 1 + OVERLAP)),
  ];
  const context = [...new Set([...(part.context ?? []), ...headingBefore(transcript, list, first), ...edges])];
  return { ...part, context: context.filter((line) => !own.includes(line)) };
}
