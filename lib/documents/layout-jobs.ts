import { job } from "@/lib/job";
import { layOutDocument, layOutPages, readMarkdown, readPart } from "./layout/lay-out";
import type { ReadRequest } from "./read-document";
import { findText } from "./search/find-text";
import { searchPages } from "./search/search-pages";

/** The work on regions that belongs in a thread pool, as functions of plain data. */
export function layoutJobs(cacheDir: string) {
  const cached =
    <Job extends ReadRequest, Result>(work: (input: Job) => Promise<Result>) =>
    (input: Omit<Job, "cacheDir">) =>
      work({ ...input, cacheDir } as Job);
  return {
    layOutDocument: job({ remember: 200 }, cached(layOutDocument)),
    layOutPages: cached(layOutPages),
    markdown: cached(readMarkdown),
    readPart: cached(readPart),
    findText: cached(findText),
    search: async (input: Parameters<typeof searchPages>[0]) => searchPages(input),
  };
}

export type LayoutJobs = ReturnType<typeof layoutJobs>;
