import { formatPercent } from "@/lib/format";
import type { Brief } from "@/lib/optimizer/brief";
import type { Measurement } from "@/lib/optimizer/measure";

/** A fall smaller than this, or within a single document, is the noise of a small set. */
const NOISE = { accuracy: 0.03, documents: 1 };

const floorOf = ({ segmentFloor, segmentFloors }: Brief, segment: string) =>
  Object.hasOwn(segmentFloors, segment) ? segmentFloors[segment] : segmentFloor;

/** The segments that are under their floors, in words. */
export function unmetFloors(brief: Brief, segments: Record<string, { accuracy: number }>): string[] {
  return Object.entries(segments)
    .filter(([name, { accuracy }]) => accuracy < floorOf(brief, name))
    .map(
      ([name, { accuracy }]) =>
        `${name} is at ${formatPercent(accuracy)}, under its floor of ${formatPercent(floorOf(brief, name), 0)}`,
    );
}

/** The segment that pays for an edit, if one does: it falls under its floor, or behind the average. */
export function fallenSegment(brief: Brief, before: Measurement, after: Measurement): string | undefined {
  for (const [name, { accuracy }] of Object.entries(after.summary.segments)) {
    const earlier = before.summary.segments[name]?.accuracy ?? 0;
    if (accuracy >= earlier) continue;
    const fall = `${name} falls from ${formatPercent(earlier)} to ${formatPercent(accuracy)}`;
    if (accuracy < floorOf(brief, name)) return `${fall}, under its floor`;

    const worse = after.results.filter(
      ({ id, segment }) =>
        segment === name && after.summary.documents[id].accuracy < before.summary.documents[id].accuracy,
    );
    const isReal = earlier - accuracy > NOISE.accuracy && worse.length > NOISE.documents;
    if (isReal && accuracy < after.summary.accuracy) return `${fall}, behind the average`;
  }
}
