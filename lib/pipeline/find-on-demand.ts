import { partition, uniq } from "es-toolkit";
import type { UsualPages } from "@/lib/config/read-settings";
import type { Found } from "@/lib/learning/found";
import { isBlank } from "@/lib/values/json";
import type { Compute } from "./compute";
import type { StageRequest } from "./environment";
import type { Outline } from "./reading-jobs";
import { isSettled, readsOnDemand, withOcrLeftOut } from "./reads-on-demand";
import { isUsualPage } from "./usual-pages";

type Job = Parameters<Compute["findTargets"]>[0];
type Finding = Found & { usual: UsualPages };

const numbersOf = (pages: Outline["awaiting"]) => pages.map(({ number }) => number);

/** The pages that OCR should read next for the sake of these findings, the likeliest to help first. None if they stand. */
function pagesToRead(findings: Finding[], { awaiting, pages: pageCount }: Outline): number[] {
  const unread = numbersOf(awaiting.filter(({ awaitsOcr }) => awaitsOcr === "unread"));
  const usualFor = (some: Finding[], pages: number[]) =>
    pages.filter((page) => some.some(({ usual }) => isUsualPage(usual, page, pageCount)));
  const [blank, filled] = partition(findings, ({ value }) => isBlank(value));
  const doubtful = filled.filter(({ details }) => !isSettled(details[""]));
  const steps = [
    usualFor(findings, unread),
    numbersOf(awaiting).filter((page) => doubtful.some(({ details }) => details[""]?.page === page)),
    usualFor(blank, numbersOf(awaiting)).slice(0, 1),
    // The learner has weighed what stands on a rough page already, but a blank may be a value that was garbled there.
    blank.length > 0 ? numbersOf(awaiting) : [],
    doubtful.length > 0 ? unread : [],
  ];
  return steps.find((pages) => pages.length > 0) ?? [];
}

const withPagesLeftOut = <Each extends Found>(found: Each, { awaiting }: Outline): Each =>
  awaiting.length > 0 ? { ...found, details: { "": withOcrLeftOut(found.details[""], awaiting) } } : found;

/** Finds targets as `findTargets` does. Where the config allows it, OCR reads only the pages that turn out to be needed. */
export async function findOnDemand({ fitted: { config }, environment: { compute } }: StageRequest, job: Job) {
  if (!readsOnDemand(config)) return compute.findTargets(job);
  const usuals = job.targets.map(({ target }) => config.learned.fields[target.path].usualPages ?? "any");

  /** A sure value on a rough page may still be misspelled, so OCR reads the place where it stands. */
  function misread(found: Found[], { awaiting }: Outline) {
    const places = found.flatMap(({ details: { "": evidence } }) => {
      const { page, box } = evidence ?? {};
      return page && box && numbersOf(awaiting).includes(page) ? [{ page, box }] : [];
    });
    return places.length > 0 ? compute.pagesMisread({ file: job.part.file, settings: job.read, places }) : [];
  }

  for (let ocrOnly: number[] = []; ; ) {
    const { found, outline } = await compute.findTargets({ ...job, part: { ...job.part, ocrOnly } });
    const findings = found.map((each, index) => ({ ...each, usual: usuals[index] }));
    const needed = pagesToRead(findings, outline);
    const next = needed.length > 0 ? needed : await misread(found, outline);
    if (next.length === 0) return { outline, found: found.map((each) => withPagesLeftOut(each, outline)) };
    ocrOnly = uniq([...ocrOnly, ...next]).sort((a, b) => a - b);
  }
}
