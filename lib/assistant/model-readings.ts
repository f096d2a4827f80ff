import { areaOf, sharedArea } from "@/lib/documents/geometry";
import { regionMarkdown } from "@/lib/documents/layout/markdown";
import type { Box, Source } from "@/lib/documents/page";
import type { PageLayout, Region } from "@/lib/documents/region";

export const READING_KINDS = ["text", "table", "formula", "chart", "figure"] as const;

/** What a model made of a part of a page. It stands beside the page's own text, and never in its place. */
export type ModelReading = Source & { kind: (typeof READING_KINDS)[number]; markdown: string; model: string };

export type StudiedRegion = Region & { reading?: ModelReading };
export type StudiedPage = Omit<PageLayout, "regions"> & { regions: StudiedRegion[] };

/** By place, so that a reading still finds its region when a page has been laid out again. */
export const isReadingOf = ({ page, box }: Source, region: { page: number; box: Box }): boolean =>
  page === region.page && 2 * sharedArea(box, region.box) >= Math.max(areaOf(box), areaOf(region.box), 1e-12);

/** Each region with its latest reading, if it has one. */
export const withReadings = (page: PageLayout, readings: ModelReading[]): StudiedPage => ({
  ...page,
  regions: page.regions.map((region) => ({
    ...region,
    reading: readings.findLast((reading) => isReadingOf(reading, { page: page.number, box: region.box })),
  })),
});

export const markedReading = ({ kind, markdown }: ModelReading): string =>
  `[A model's reading, as ${kind}] ${markdown}`;

/** For search, so that a picture is found by its description. */
export const withReadingsInText = (page: StudiedPage): PageLayout => ({
  ...page,
  regions: page.regions.map(({ reading, ...region }) =>
    reading ? { ...region, text: `${region.text}\n${markedReading(reading)}`.trim() } : region,
  ),
});

/** For a transcript. A transcription takes the place of the region's text; a description only follows it. */
export function transcribed({ reading, ...region }: StudiedRegion): Region {
  if (!reading) return region;
  const isTranscription = region.cells ? reading.kind === "table" : !["chart", "figure"].includes(reading.kind);
  const markdown = isTranscription ? reading.markdown : `${regionMarkdown(region)}\n\n${markedReading(reading)}`.trim();
  return { ...region, markdown };
}
