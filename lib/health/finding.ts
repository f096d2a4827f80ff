import type { DocumentFile } from "@/lib/documents/page";
import type { LabelCell } from "@/lib/labels/cells";
import type { Entry, Label } from "@/lib/labels/label";
import type { Split } from "@/lib/labels/split";
import type { LookUp } from "@/lib/learning/look-up";
import type { Scalar } from "@/lib/values/json";

type Described = {
  id: string;
  name: string;
  split: Split;
  layout: number | null;
  /** The `text` of its fingerprint. */
  text: string | null;
};

export type CheckedDocument = Described & { file: DocumentFile; label: Label };

/** All that the checks of the whole set need. `truth` is its confirmed values as JSON text, or null if it has none. */
export type ListedDocument = Described & { hash: string; truth: string | null };

/** A confirmed value, with how it stands on its pages. `title` names its field. */
export type CheckedValue = LabelCell & { document: CheckedDocument; title: string; onPage?: LookUp };

/** One place to look at. With a `place` it is a value of the label, and otherwise the document itself. */
export type Spot = {
  documentId: string;
  name: string;
  split: Split;
  note: string;
  place?: string;
  entry?: Entry;
  /** What the value probably should be. */
  suggestion?: Scalar;
};

export type Finding = {
  kind: "not-on-page" | "convention" | "disagreement" | "duplicate" | "file-name" | "layout";
  title: string;
  advice: string;
  spots: Spot[];
};

export const documentSpot = ({ id, name, split }: Described, note: string): Spot => ({
  documentId: id,
  name,
  split,
  note,
});

export const valueSpot = ({ document, place, entry }: CheckedValue, note: string, suggestion?: Scalar): Spot => ({
  ...documentSpot(document, note),
  place,
  entry,
  suggestion,
});
