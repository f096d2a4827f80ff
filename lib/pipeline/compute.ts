import type { LearnerSettings } from "@/lib/config/learner-settings";
import type { ReadSettings } from "@/lib/config/read-settings";
import type { ClassifySettings } from "@/lib/config/section-settings";
import { hostedJobs } from "@/lib/documents/hosted-reading";
import { inspectDocument } from "@/lib/documents/inspect-document";
import { layoutJobs } from "@/lib/documents/layout-jobs";
import type { DocumentFile, Page } from "@/lib/documents/page";
import { type ReadRequest, readDocument } from "@/lib/documents/read-document";
import { renderPage } from "@/lib/documents/render-page";
import { unreadNotice } from "@/lib/documents/unread";
import type { LabelFileRequest } from "@/lib/exchange/read-label-file";
import type { SheetsRequest, ValuesRequest } from "@/lib/exchange/write-sheet";
import { fingerprintOf, groupLayouts } from "@/lib/labels/layouts";
import {
  applyClassifier,
  classifyByName,
  describeClassifier,
  learnClassifier,
} from "@/lib/learning/classes/classifier";
import { describeSplitter, findCuts, learnSplitter } from "@/lib/learning/classes/splitter";
import type { Found } from "@/lib/learning/found";
import { guessByName } from "@/lib/learning/guess-by-name";
import { applyLearned, describeLearned, learnTarget } from "@/lib/learning/learn-target";
import { lookUp } from "@/lib/learning/look-up";
import { continueTable } from "@/lib/learning/tables/continue-table";
import type { SampleOptions } from "@/lib/sample/generate-sample";
import type { DocumentClass, ListField, Section } from "@/lib/schema/schema";
import type { Target } from "@/lib/schema/targets";
import type { Json, Scalar } from "@/lib/values/json";
import { finish } from "./finish/finish";
import type { LearnedFile } from "./learned-file";
import { classifierFile, splitterFile, targetFile } from "./learned-formats";
import { pageJobs } from "./page-jobs";
import type { Part } from "./part";
import { recordJobs } from "./record-jobs";
import { chooseTogether } from "./relations/choose-together";
import { describeRelations, learnRelations, relationsFile } from "./relations/learn-relations";

/** With nothing learned, the target is looked for by its name. */
export type TargetJob = { target: Target; learned?: LearnedFile };

export type TimedFound = Found & { milliseconds: number };

export type LearnedResult = { file: LearnedFile; summary: string[] };

const fingerprintOfPages = (pages: Page[]) =>
  fingerprintOf(pages.map((page) => page.lines.flat().map((word) => word.text)));

function timed<Result>(work: () => Result): Result & { milliseconds: number } {
  const start = performance.now();
  return { ...work(), milliseconds: performance.now() - start };
}

/**
 * All the work that takes CPU, as functions of plain data, so that a thread pool can stand in for them.
 * Documents travel as files: each thread reads them through the cache, and pages cross threads only on request.
 */
export function createCompute(cacheDir: string, { once }: Pick<ReadRequest, "once"> = {}) {
  async function pagesOf({ file, pages }: Part, settings: ReadSettings, final = once): Promise<Page[]> {
    const all = await readDocument({ file, settings, cacheDir, once: final });
    return pages ? all.filter((page) => pages.includes(page.number)) : all;
  }

  const withPages = <Example extends Part>(examples: Example[], settings: ReadSettings) =>
    Promise.all(examples.map(async (example) => ({ ...example, pages: await pagesOf(example, settings) })));

  const outlineOf = (pages: Page[]) => ({
    pages: pages.length,
    unread: unreadNotice(pages),
    ocrPages: pages.filter((page) => page.readBy === "ocr").length,
    milliseconds: pages.reduce((sum, page) => sum + page.milliseconds, 0),
  });

  return {
    inspect: inspectDocument,
    render: renderPage,
    ...layoutJobs(cacheDir),
    ...hostedJobs(cacheDir),
    ...pageJobs(pagesOf),
    ...recordJobs,
    finish: async (job: Parameters<typeof finish>[0]) => finish(job),

    // Loaded on first use, since most threads never meet a spreadsheet.
    readLabelFile: async (job: LabelFileRequest) => (await import("@/lib/exchange/read-label-file")).readLabelFile(job),
    writeSheets: async (job: SheetsRequest) => (await import("@/lib/exchange/write-sheet")).writeSheets(job),
    writeValues: async (job: ValuesRequest) => (await import("@/lib/exchange/write-sheet")).writeValues(job),

    read: (job: { file: DocumentFile; settings: ReadSettings }) => pagesOf(job, job.settings),

    pageTurns: async (job: { file: DocumentFile; settings: ReadSettings }) =>
      (await pagesOf(job, job.settings)).map(({ turn }) => (Math.round(turn / 90) * 90) % 360),

    /** Reads a document into the cache, and says only how that went. */
    outline: async (job: { file: DocumentFile; settings: ReadSettings }) => outlineOf(await pagesOf(job, job.settings)),

    fingerprint: async (job: { file: DocumentFile; settings: ReadSettings }) =>
      fingerprintOfPages(await pagesOf(job, job.settings)),

    continueTable: async ({
      part,
      read,
      ...table
    }: {
      part: Part;
      read: ReadSettings;
      field: ListField;
      rows: Json[];
    }) => continueTable({ ...table, pages: await pagesOf(part, read) }),

    async lookUp(job: { part: Part; read: ReadSettings; values: Scalar[] }) {
      const pages = await pagesOf(job.part, job.read);
      return job.values.map((value) => lookUp(pages, value));
    },

    async sampleDocuments(options: SampleOptions) {
      const documents = [];
      for await (const each of (await import("@/lib/sample/generate-sample")).generateSample(options))
        documents.push(each);
      return documents;
    },

    groupLayouts: async (sketches: number[][]) => groupLayouts(sketches),

    async learnTarget(job: {
      target: Target;
      settings: LearnerSettings;
      read: ReadSettings;
      examples: (Part & { value: Json })[];
    }): Promise<LearnedResult> {
      const learned = learnTarget({ ...job, examples: await withPages(job.examples, job.read) });
      return { file: targetFile.write(learned), summary: describeLearned(learned) };
    },

    async learnRelations(groups: Parameters<typeof learnRelations>[0]): Promise<LearnedResult> {
      const learned = learnRelations(groups);
      return { file: relationsFile.write(learned), summary: describeRelations(learned) };
    },

    chooseTogether: async (job: Parameters<typeof chooseTogether>[0]) => chooseTogether(job),

    async learnClassifier(job: {
      classes: DocumentClass[];
      settings: ClassifySettings;
      read: ReadSettings;
      examples: (Part & { name: string | null })[];
    }): Promise<LearnedResult> {
      const learned = learnClassifier({ ...job, examples: await withPages(job.examples, job.read) });
      return { file: classifierFile.write(learned), summary: describeClassifier(learned) };
    },

    async classify(job: {
      part: Part;
      read: ReadSettings;
      classes: DocumentClass[];
      settings: ClassifySettings;
      learned?: LearnedFile;
    }) {
      const pages = await pagesOf(job.part, job.read);
      return timed(() =>
        job.learned
          ? applyClassifier(classifierFile.read(job.learned), pages, job.settings)
          : classifyByName(job.classes, pages, job.settings),
      );
    },

    async learnSplitter(job: {
      read: ReadSettings;
      examples: (Part & { sections: Section[] })[];
    }): Promise<LearnedResult> {
      const learned = learnSplitter(await withPages(job.examples, job.read));
      return { file: splitterFile.write(learned), summary: describeSplitter(learned) };
    },

    async findCuts(job: { file: DocumentFile; read: ReadSettings; learned?: LearnedFile }) {
      const pages = await pagesOf(job, job.read);
      return timed(() => ({ cuts: findCuts(job.learned && splitterFile.read(job.learned), pages) }));
    },

    /** `final` is for a document that will not be read again: its pages are not kept, and its fingerprint comes along. */
    async findTargets(job: { part: Part; read: ReadSettings; targets: TargetJob[]; final?: boolean }) {
      const pages = await pagesOf(job.part, job.read, job.final);
      const found = job.targets.map(
        ({ target, learned }): TimedFound =>
          timed(() => (learned ? applyLearned(targetFile.read(learned), pages) : guessByName({ target, pages }))),
      );
      return { outline: outlineOf(pages), found, ...(job.final && { fingerprint: fingerprintOfPages(pages) }) };
    },
  };
}

export type Compute = ReturnType<typeof createCompute>;
