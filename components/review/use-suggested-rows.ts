import { useCall } from "@/components/use-call";
import type { Label } from "@/lib/labels/label";
import { childPlace, entriesAt, isWithin, SECTIONS_PLACE } from "@/lib/labels/places";
import type { RowContent } from "@/lib/review/table-edits";
import type { LabelEditor } from "./label-editor";

const MOST_EXAMPLES = 8;

/** The rest of the active table, once a person has entered its first rows and the caret has left them. */
export function useSuggestedRows(editor: LabelEditor, shown: Label, owner?: string, active?: string): RowContent[] {
  const table = owner ? shown[owner] : undefined;
  const rows = table?.state === "drafted" && table.origin === "person" ? (table.rows ?? []) : [];
  const isWanted =
    owner &&
    active &&
    rows.length > 0 &&
    rows.length <= MOST_EXAMPLES &&
    !rows.some((row) => isWithin(active, childPlace(owner, row)));
  const input = isWanted && {
    ...editor.ids,
    place: owner,
    entries: Object.fromEntries([...entriesAt(shown, SECTIONS_PLACE), ...entriesAt(shown, owner)]),
  };
  return useCall("suggestRows", input || null, { revalidateIfStale: false }).data ?? [];
}
