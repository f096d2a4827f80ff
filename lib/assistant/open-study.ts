import { chunk, range } from "es-toolkit";
import { type ReadSettings, THOROUGH_READING } from "@/lib/config/read-settings";
import { padded } from "@/lib/documents/geometry";
import type { LayoutJobs } from "@/lib/documents/layout-jobs";
import type { Box, DocumentFile } from "@/lib/documents/page";
import type { renderPage } from "@/lib/documents/render-page";
import { DocTuneError } from "@/lib/errors";
import type { Image } from "@/lib/providers/model";
import type { Json } from "@/lib/values/json";
import type { DocumentMemory } from "./memory";
import {
  type ModelReading,
  type StudiedPage,
  type StudiedRegion,
  withReadings,
  withReadingsInText,
} from "./model-readings";

export type Subject = {
  file: DocumentFile;
  /** How many it has. */
  pages: number;
  compute: LayoutJobs & { render: typeof renderPage };
  memory: DocumentMemory;
  settings?: ReadSettings;
  signal?: AbortSignal;
};

/** A region with its name: `p3r2` is the second on page 3. */
export type NamedRegion = StudiedRegion & { id: string; page: number };

export const namedRegions = ({ number, regions }: StudiedPage): NamedRegion[] =>
  regions.map((region, position) => ({ ...region, id: `p${number}r${position + 1}`, page: number }));

/** Enough that opening the file is a small part of a job, and few enough that threads share a document. */
const PAGES_A_JOB = 4;
const JOBS_AT_ONCE = 8;

/** A document and its memory, at hand for one query. Whatever is asked of it is worked out at most once. */
export async function openStudy({ file, pages: count, compute, memory, settings = THOROUGH_READING, signal }: Subject) {
  const known = new Map((await memory.pages()).map((page) => [page.number, page]));
  const readings = await memory.readings();
  const allPages = range(1, count + 1);

  async function read(numbers = allPages): Promise<StudiedPage[]> {
    const beyond = numbers.find((number) => number < 1 || number > count);
    if (beyond !== undefined)
      throw new DocTuneError("not-found", `There is no page ${beyond}: the last is page ${count}.`);
    const jobs = chunk(
      [...new Set(numbers)].filter((number) => !known.has(number)),
      PAGES_A_JOB,
    );
    for (const some of chunk(jobs, JOBS_AT_ONCE)) {
      signal?.throwIfAborted();
      const fresh = (await Promise.all(some.map((pages) => compute.layOutPages({ file, settings, pages })))).flat();
      // Such a page is read in full once its language is installed.
      await memory.addPages(fresh.filter(({ unread }) => !unread));
      for (const page of fresh) known.set(page.number, page);
    }
    return numbers.flatMap((number) => known.get(number) ?? []).map((page) => withReadings(page, readings));
  }

  return {
    file,
    allPages,
    read,
    known: () => [...known.values()].sort((a, b) => a.number - b.number),
    search: async (query: string) => compute.search({ pages: (await read()).map(withReadingsInText), query }),

    async region(id: string): Promise<NamedRegion> {
      const [, page] = id.match(/^p(\d+)r\d+$/) ?? [];
      const found = page && (await read([Number(page)])).flatMap(namedRegions).find((region) => region.id === id);
      if (!found) throw new DocTuneError("not-found", `There is no region ${id}. read_pages lists a page's regions.`);
      return found;
    },

    async addReading(reading: ModelReading): Promise<void> {
      readings.push(reading);
      await memory.addReading(reading);
    },

    async noted<Value extends Json>(key: string, workOut: () => Promise<Value>): Promise<Value> {
      const kept = await memory.note(key);
      if (kept !== undefined) return kept as Value;
      const value = await workOut();
      await memory.addNote(key, value);
      return value;
    },

    ocr: (page: number, look: { box: Box; zoom: number; rotate: number }) =>
      compute.readPart({ file, settings, page, ...look }),

    /** Upright, if the page has been read. */
    async image(page: number, { box, dpi = 110 }: { box?: Box; dpi?: number } = {}): Promise<Image> {
      const rotate = Math.round((known.get(page)?.turn ?? 0) / 90) * 90;
      return {
        type: "image",
        ...(await compute.render({ file, page, dpi, rotate, region: box && padded(box, 0.03, 0.005) })),
      };
    },
  };
}

export type Study = Awaited<ReturnType<typeof openStudy>>;
