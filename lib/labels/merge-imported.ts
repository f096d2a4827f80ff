import { isEqual, omit } from "es-toolkit";
import type { Schema } from "@/lib/schema/schema";
import { type Entry, isSettled, type Label } from "./label";
import { entriesAt, placesToConfirm } from "./places";

/** As an import or a drafter left it. A draft that someone has confirmed is theirs. */
const isUntouched = ({ origin, state }: Entry): boolean =>
  origin !== "person" && (state === "drafted" || (state === "confirmed" && origin === "import"));

/**
 * Lays an imported label over a document's own, field by field. What a person set in the reviewer stays, so that
 * dropping an old folder again never undoes a correction; `kept` counts those that the import disagrees with.
 */
export function mergeImported(schema: Schema, own: Label, imported: Label): { label: Label; kept: number } {
  const contentAt = (label: Label, place: string) =>
    Object.fromEntries(
      entriesAt(label, place).map(([inner, { state, value, rows, sections }]) => [
        inner,
        state === "illegible" ? state : { value, rows, sections },
      ]),
    );
  let label = own;
  let kept = 0;
  for (const place of placesToConfirm(schema, imported).filter((each) => imported[each])) {
    if (own[place] && !isSettled(imported[place])) continue;
    const entries = entriesAt(own, place);
    const isSame = isEqual(contentAt(own, place), contentAt(imported, place));
    if (isSame && own[place].state !== "drafted") continue;
    if (!isSame && !entries.every(([, entry]) => isUntouched(entry))) kept++;
    else {
      const rest = omit(
        label,
        entries.map(([inner]) => inner),
      );
      label = { ...rest, ...Object.fromEntries(entriesAt(imported, place)) };
    }
  }
  return { label, kept };
}
