import type { PageLayout } from "@/lib/documents/region";
import type { Json } from "@/lib/values/json";
import type { ModelReading } from "./model-readings";

/** What is known of one document. It outlives a query, so nothing that depends on a query is ever put in it. */
export interface DocumentMemory {
  /** The pages that have been read. */
  pages(): Promise<PageLayout[]>;
  addPages(pages: PageLayout[]): Promise<void>;
  /** What models have made of regions, oldest first. */
  readings(): Promise<ModelReading[]>;
  addReading(reading: ModelReading): Promise<void>;
  /** Other results worth keeping, such as a second OCR of a region or a page's embeddings. */
  note(key: string): Promise<Json | undefined>;
  addNote(key: string, value: Json): Promise<void>;
}

/** A memory that lasts as long as this object, for when there is no database. */
export function passingMemory(): DocumentMemory {
  const pages = new Map<number, PageLayout>();
  const readings: ModelReading[] = [];
  const notes = new Map<string, Json>();
  return {
    pages: async () => structuredClone([...pages.values()]),
    async addPages(added) {
      for (const page of added) pages.set(page.number, structuredClone(page));
    },
    readings: async () => [...readings],
    addReading: async (reading) => void readings.push(reading),
    note: async (key) => notes.get(key),
    addNote: async (key, value) => void notes.set(key, value),
  };
}
