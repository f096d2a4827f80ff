import type { Comparator } from "@/lib/values/comparator";
import type { Habits } from "@/lib/values/habits";
import type { Scalar } from "@/lib/values/json";

/** What a field says of how its values are kept. With none of these, they are text as it stands on the page. */
export type Storage = { type?: "number" | "integer"; format?: string; choices?: string[] };

/** A problem reads on from "This value". `readings` are what an ambiguous one could mean. */
export type Fitted = { value: Scalar } | { problem: string; readings?: Scalar[] };

/** Everything that DocTune knows of one kind of value. */
export type Kind = {
  /** Its name in the field editor. */
  label: string;
  /** The ways to keep it that the editor offers. A new field takes the first. */
  storages: (Storage & { label: string })[];
  /** Whether the editor offers it for the items of a list. */
  inLists: boolean;
  /** Whether a JSON Schema that names no `x-kind` means this kind. */
  isImplied(storage: Storage): boolean;
  /** Where the kind alone settles it. */
  jsonType?: "boolean";
  /** What the reviewer offers in place of a box to type in, where the field lists no choices. */
  answers?: string[];

  /** Whether values that are kept this way are in the kind's own form, and so go through `fit`. */
  converts(storage: Storage): boolean;
  /** A value that is not blank, from a keyboard, a file or a model, in that form. */
  fit(value: Exclude<Scalar, null>, storage: Storage, habits: Habits): Fitted;
  /** The habit that settles a value with two readings. */
  settledBy?: keyof Habits;
  /** Reads a spreadsheet's cell, with the number or day behind its text. Without it the text is kept, for `fit`. */
  readCell?(cell: { text: string; number?: number; day?: string }, storage: Storage, habits: Habits): Fitted;
  /** A converted value as a page would print it, where that looks different. */
  print?(value: string): string;

  /** The same for texts that mean the same. Where it gives none, any date or number is compared by its value. */
  meaningOf(text: string): string | null;
  /** For a field that names no comparator, in place of the project's. */
  compared?: { comparator: Comparator; label: string };

  /** What a prompt calls it. */
  asked(storage: Storage): string;
  /** What the learner looks for. With null, the labels or the field's name tell. */
  soughtAs(storage: Storage): "date" | "number" | "choice" | "kind" | null;
  /** A kind that is sought as "kind" is any run of words that has a meaning. This says where one may start. */
  mayStartAt?(word: string): boolean;
};
