import { layOutDocument, layOutPages, readMarkdown, readPart } from "./layout/lay-out";
import type { ReadRequest } from "./read-document";
import { findText } from "./search/find-text";
import { searchPages } from "./search/search-pages";

/** The work on regions that belongs in a thread pool, as functions of plain data. */
export function layoutJobs(cacheDir: string) {
  const cached =
    <Job extends ReadRequest, Result>(work: (job: Job) => Promise<Result>) =>
    (job: Omit<Job, "cacheDir">) =>
      work({ ...job, cacheDir } as Job);
  return {
    layOutDocument: cached(layOutDocument),
    layOutPages: cached(layOutPages),
    markdown: cached(readMarkdown),
    readPart: cached(readPart),
    findText: cached(findText),
    search: async (job: Parameters<typeof searchPages>[0]) => searchPages(job),
  };
}

export type LayoutJobs = ReturnType<typeof layoutJobs>;
