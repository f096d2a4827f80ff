import { countBy, uniq } from "es-toolkit";
import { regionMarkdown } from "@/lib/documents/layout/markdown";
import { DOUBTFUL } from "@/lib/documents/region";
import type { Passage } from "@/lib/documents/search/passages";
import { formatCount } from "@/lib/format";
import { formatPages } from "@/lib/page-runs";
import { markedReading, type StudiedPage } from "./model-readings";
import { type NamedRegion, namedRegions, type Study } from "./open-study";

export function shortened(text: string, letters: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > letters ? `${line.slice(0, letters).toWellFormed()}…` : line;
}

/** 1, 2, 3 and 7 as "1-3, 7". */
export function pageList(numbers: number[]): string {
  const sorted = uniq(numbers).sort((a, b) => a - b);
  return formatPages(sorted, "-");
}

export const citationOf = ({ page, box, text, type }: NamedRegion): Passage => ({
  page,
  box,
  text: shortened(text, 300) || `A ${type}`,
});

function regionLine({ id, type, text, confidence, reading, cells }: NamedRegion): string {
  const notes = [
    cells && formatCount(cells.length, "row"),
    reading ? `parsed as ${reading.kind}` : confidence < DOUBTFUL && `doubtful ${confidence}`,
  ];
  return `${id} ${[type, ...notes].filter(Boolean).join(", ")}: ${shortened(text || (reading?.markdown ?? ""), 50)}`;
}

/** A page's regions for the planner: what each is and how it starts. */
export const pageOutline = (page: StudiedPage): string =>
  [
    `Page ${page.number} (${page.regions.length === 0 ? "blank" : page.readBy})`,
    ...namedRegions(page).map(regionLine),
  ].join("\n");

/** A page's whole text, for a model that reads it. */
export const pageWithIds = (page: StudiedPage): string =>
  [
    `<page number="${page.number}">`,
    ...namedRegions(page).flatMap((region) => [
      `[${region.id}] ${regionMarkdown(region) || `(${region.type})`}`,
      ...(region.reading ? [markedReading(region.reading)] : []),
    ]),
    "</page>",
  ].join("\n");

const MOST_PAGES_SUMMED_UP = 40;

/** What is already known of the document, in a few lines however long it is. */
export function summaryOf(study: Study): string {
  const known = study.known();
  const size = `The document has ${formatCount(study.allPages.length, "page")}.`;
  if (known.length === 0) return `${size} None has been read yet.`;
  const lines = known.slice(0, MOST_PAGES_SUMMED_UP).map(({ number, regions }) => {
    const title = regions.find(({ type }) => type === "heading") ?? regions.find(({ type }) => type === "text");
    const counts = countBy(regions, ({ type }) => type);
    const holds = (["table", "figure", "formula"] as const)
      .filter((type) => counts[type])
      .map((type) => `${counts[type]} ${type}`);
    return `${number}: ${shortened(title?.text ?? "", 50)}${holds.length > 0 ? ` (${holds.join(", ")})` : ""}`;
  });
  return [`${size} Already read: ${pageList(known.map(({ number }) => number))}. They begin:`, ...lines].join("\n");
}
