import { useEffect, useState } from "react";
import { useCall } from "@/components/use-call";
import type { Mark } from "@/components/viewer/document-viewer";
import type { Source } from "@/lib/documents/page";
import { entriesAt, slotsOf } from "@/lib/labels/places";
import { locate } from "@/lib/review/locate";
import { hasOneClass } from "@/lib/schema/tasks";
import { asPrinted } from "@/lib/values/kinds/kinds";
import type { ReviewState } from "./review-state";

const TYPING_PAUSE_MILLISECONDS = 150;

/** The active value's box or, where it has none, the places where it is printed. Undefined if there is nothing to say. */
function useSources({ editor, schema, shown, active }: ReviewState): Source[] | undefined {
  const { value: stored = null, source, rows } = (active && shown[active]) || {};
  const field = active ? locate(schema, shown, active)?.field : undefined;
  const value = field && field.kind !== "list" ? asPrinted(field, stored) : stored;
  const isPrintable = !hasOneClass(schema) && (typeof value === "number" || (typeof value === "string" && value));
  const wanted = isPrintable && !source ? value : null;
  const [sought, setSought] = useState(wanted);
  useEffect(() => {
    const timer = setTimeout(() => setSought(wanted), TYPING_PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [wanted]);
  const input = sought !== null && sought === wanted ? { ...editor.ids, value: sought } : null;
  const { data: printed } = useCall("findValue", input, { revalidateIfStale: false });
  return source && !rows ? [source] : printed;
}

/** The active value's box, and more faintly those of the other fields, of the active table and of the rows on offer. */
export function useMarks(reviewState: ReviewState): { marks: Mark[]; isNowhere: boolean } {
  const { schema, shown, active, owner, page, suggested } = reviewState;
  const sources = useSources(reviewState);
  const others = slotsOf(schema, shown).flatMap(({ place }) => {
    const entries = place === owner ? entriesAt(shown, place) : [[place, shown[place]] as const];
    const tone = shown[place]?.state === "confirmed" ? "settled" : "faint";
    return entries.flatMap(([at, entry]): Mark[] =>
      entry?.source?.page === page && at !== active ? [{ ...entry.source, tone }] : [],
    );
  });
  const firstCell =
    active && shown[active]?.rows && entriesAt(shown, active).find(([, { source }]) => source)?.[1].source;
  const [nearest, ...further] = (sources ?? []).toSorted((a, b) => Number(b.page === page) - Number(a.page === page));
  const marks: Mark[] = [
    ...others,
    ...suggested.flat().flatMap((cell): Mark[] => (cell?.source ? [{ ...cell.source, tone: "found" }] : [])),
    ...(firstCell ? [{ ...firstCell, tone: "faint" as const, reveal: true }] : []),
    ...(nearest ? [{ ...nearest, reveal: true, label: "Where the value is" }] : []),
    ...further.map((source): Mark => ({ ...source, tone: "faint" })),
  ];
  return { marks, isNowhere: sources?.length === 0 };
}
