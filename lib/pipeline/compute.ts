import { mapValues } from "es-toolkit";
import { hostedJobs } from "@/lib/documents/hosted-reading";
import { layoutJobs } from "@/lib/documents/layout-jobs";
import { exchangeJobs } from "@/lib/exchange/exchange-jobs";
import { traitsOf } from "@/lib/job";
import { sampleJobs } from "@/lib/sample/sample-jobs";
import { extractJobs } from "./extract-jobs";
import { pageJobs } from "./page-jobs";
import { pageReader, readingJobs } from "./reading-jobs";
import { recordJobs } from "./record-jobs";
import { ruleJobs } from "./rule-jobs";
import { sectionJobs } from "./section-jobs";

/**
 * All the work that takes CPU, as functions of plain data, so that a thread pool can stand in for them.
 * Documents travel as files: each thread reads them through the cache, and pages cross threads only on request.
 */
export function createCompute(cacheDir: string, { once }: { once?: boolean } = {}) {
  const pagesOf = pageReader(cacheDir, once);
  const jobs = {
    ...readingJobs(pagesOf, cacheDir),
    ...layoutJobs(cacheDir),
    ...hostedJobs(cacheDir),
    ...extractJobs(pagesOf),
    ...ruleJobs(pagesOf),
    ...sectionJobs(pagesOf),
    ...pageJobs(pagesOf),
    ...recordJobs,
    ...exchangeJobs,
    ...sampleJobs,
  };
  // A job itself, so that whoever holds a pool can ask without loading the readers and learners.
  return { ...jobs, traits: async () => mapValues(jobs, traitsOf) };
}

export type Compute = ReturnType<typeof createCompute>;
