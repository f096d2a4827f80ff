import type { SampleOptions } from "./generate-sample";

export const sampleJobs = {
  async sampleDocuments(options: SampleOptions) {
    const documents = [];
    for await (const each of (await import("./generate-sample")).generateSample(options)) documents.push(each);
    return documents;
  },
};
