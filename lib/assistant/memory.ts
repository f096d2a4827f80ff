import type { PageLayout, Region } from "@/lib/documents/layout/region";
import type { Json } from "@/lib/values/json";

/** What is known of one document. It outlives a query, so nothing that depends on a query is ever put in it. */
export interface DocumentMemory {
  /** The pages that have been read. */
  pages(): Promise<PageLayout[]>;
  addPages(pages: PageLayout[]): Promise<void>;
  /** `position` is the region's place in its page's reading order, from 0. */
  changeRegion(page: number, position: number, region: Region): Promise<void>;
  /** Other results worth keeping, such as a second reading of a region or a page's embeddings. */
  note(key: string): Promise<Json | undefined>;
  addNote(key: string, value: Json): Promise<void>;
}

/** A memory that lasts as long as this object, for when there is no database. */
export function passingMemory(): DocumentMemory {
  const pages = new Map<number, PageLayout>();
  const notes = new Map<string, Json>();
  return {
    pages: async () => structuredClone([...pages.values()]),
    async addPages(added) {
      for (const page of added) pages.set(page.number, structuredClone(page));
    },
    changeRegion: async (page, position, region) => void pages.get(page)?.regions.splice(position, 1, region),
    note: async (key) => notes.get(key),
    addNote: async (key, value) => void notes.set(key, value),
  };
}
