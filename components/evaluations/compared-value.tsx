import type { Scalar } from "@/lib/values/json";
import { ValueText } from "./outcome";

/** Longer than this, a text's differences cannot be seen at a glance. */
const LONG = 200;

/** A value beside another. A long one scrolls, with the words marked that the other lacks, if that is long too. */
export function ComparedValue({ value, other }: { value: Scalar; other: Scalar }) {
  if (typeof value !== "string" || value.length <= LONG) {
    return (
      <p className="font-medium text-base">
        <ValueText value={value} />
      </p>
    );
  }
  const known = new Set((String(other).length > LONG ? String(other) : value).split(/\s+/));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
    <p tabIndex={0} dir="auto" className="wrap-anywhere max-h-[26dvh] overflow-y-auto whitespace-pre-wrap text-[13px]">
      {[...value.matchAll(/\s+|\S+/g)].map(({ 0: piece, index }) =>
        known.has(piece) || !piece.trim() ? (
          piece
        ) : (
          <mark key={index} className="bg-doubt-soft text-inherit">
            {piece}
          </mark>
        ),
      )}
    </p>
  );
}
