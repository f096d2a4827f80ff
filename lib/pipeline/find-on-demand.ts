import { partition } from "es-toolkit";
import type { LearnedPart } from "@/lib/config/settings";
import type { OcrExtents } from "@/lib/documents/ocr-extent";
import type { Found } from "@/lib/learning/found";
import { isBlank } from "@/lib/values/json";
import type { Compute } from "./compute";
import type { StageRequest } from "./environment";
import type { Outline } from "./reading-jobs";
import { isSettled, readsOnDemand, withOcrLeftOut } from "./reads-on-demand";
import { isUsualPage } from "./usual-places";

type Job = Parameters<Compute["findTargets"]>[0];
type Finding = Found & Pick<LearnedPart, "usualPages" | "usualDepth">;
type Awaiting = Outline["awaiting"][number];

/** A page, and the share of it to read, from the top down. */
type Reading = [page: number, depth: number];

const whole = (pages: { number: number }[]) => pages.map(({ number }): Reading => [number, 1]);

/** The top of a page that holds these values: as far down as their labels have stood, unless one now stands lower. */
function topFor(findings: Finding[], { number, ocrDepth = 0 }: Awaiting): Reading[] {
  const depths = findings.map(({ details: { "": evidence }, usualDepth = 1 }) =>
    evidence?.page === number && (evidence.box?.y1 ?? 0) > usualDepth ? 1 : usualDepth,
  );
  const depth = Math.max(0, ...depths);
  return depth > ocrDepth ? [[number, depth]] : [];
}

/** What OCR should read next for the sake of these findings, the likeliest to help first. Nothing if they stand. */
function nextReadings(findings: Finding[], { awaiting, pages: pageCount }: Outline): Reading[] {
  const unread = awaiting.filter(({ awaitsOcr }) => awaitsOcr === "unread");
  const usualOn = ({ number }: Awaiting, some: Finding[]) =>
    some.filter(({ usualPages = "any" }) => isUsualPage(usualPages, number, pageCount));
  const [blank, filled] = partition(findings, ({ value }) => isBlank(value));
  const doubtful = filled.filter(({ details }) => !isSettled(details[""]));
  const standingOn = ({ number }: Awaiting) => doubtful.filter(({ details }) => details[""]?.page === number);
  // When most values are sure, the document is of the usual shape, and a doubt is no sign of a cover page or an annex.
  const isOfUsualShape = doubtful.length < findings.length / 2;
  // A value that may stand on any page needs no scanned attachment read once it is sure on the typed pages.
  const unsure = [...blank, ...doubtful];
  const sought = findings.filter((finding) => finding.usualPages !== "any" || unsure.includes(finding));
  const steps = [
    whole(unread.filter((page) => usualOn(page, sought).length > 0)),
    awaiting
      .filter((page) => standingOn(page).length > 0)
      .flatMap((page) => topFor([...standingOn(page), ...usualOn(page, blank)], page))
      .slice(0, 1),
    awaiting.flatMap((page) => topFor(usualOn(page, blank), page)).slice(0, 1),
    // The learner has weighed what stands on a rough page already, but a blank may be a value that was garbled there.
    blank.length > 0 ? whole(awaiting) : [],
    isOfUsualShape ? [] : whole(unread),
  ];
  return steps.find((readings) => readings.length > 0) ?? [];
}

const withPagesLeftOut = <Each extends Found>(found: Each, { awaiting }: Outline): Each =>
  awaiting.length > 0 ? { ...found, details: { "": withOcrLeftOut(found.details[""], awaiting) } } : found;

/** Finds targets as `findTargets` does. Where the config allows it, OCR reads only what turns out to be needed. */
export async function findOnDemand({ fitted: { config }, environment: { compute } }: StageRequest, job: Job) {
  if (!readsOnDemand(config)) return compute.findTargets(job);
  const learned = job.targets.map(({ target }) => config.learned.fields[target.path]);

  /** A sure value on a rough page may still be misspelled, so OCR reads the place where it stands. */
  async function misread(findings: Finding[], { awaiting }: Outline): Promise<Reading[]> {
    const unchecked = findings.flatMap((finding) => {
      const { page, box } = finding.details[""] ?? {};
      const isRough = box && awaiting.some(({ number, ocrDepth = 0 }) => number === page && box.y1 > ocrDepth);
      return page && isRough ? [{ finding, place: { page, box } }] : [];
    });
    if (unchecked.length === 0) return [];
    const places = unchecked.map(({ place }) => place);
    const verdicts = await compute.placesMisread({ file: job.part.file, settings: job.read, places });
    const wrong = unchecked.filter((_, index) => verdicts[index]);
    return awaiting.flatMap((page) => {
      const own = wrong.filter(({ place }) => place.page === page.number).map(({ finding }) => finding);
      return topFor(own, page);
    });
  }

  for (let ocrOnly: OcrExtents = {}; ; ) {
    const { found, outline } = await compute.findTargets({ ...job, part: { ...job.part, ocrOnly } });
    const findings = found.map((each, index) => ({ ...learned[index], ...each }));
    const needed = nextReadings(findings, outline);
    const next = needed.length > 0 ? needed : await misread(findings, outline);
    if (next.length === 0) return { outline, found: found.map((each) => withPagesLeftOut(each, outline)) };
    ocrOnly = { ...ocrOnly, ...Object.fromEntries(next) };
  }
}
