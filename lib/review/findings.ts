// What can keep a processed document waiting, besides values in doubt.

export const MATCH_STATUSES = ["matched", "chosen", "blank", "none", "several"] as const;

/** How a field's `value` stands against a look-up table. A person may have `chosen` no row, which leaves `id` null. */
export type Match = {
  status: (typeof MATCH_STATUSES)[number];
  id: string | null;
  text: string | null;
  place: string;
  pointer: string;
  value: string;
};

/** By the name of the look-up. */
export type Matches = Record<string, Match>;

export const isOpen = ({ status }: Match): boolean => status === "none" || status === "several";

export function whyOpen(name: string, { status, value }: Match): string {
  if (value === "") return `There is no value to look up in ${name}.`;
  return `${status === "several" ? "More than one row" : "No row"} of ${name} matches.`;
}

/** Reasons for which a person has to let a whole document through, or reject it. */
export const HOLDS = {
  duplicate: "It is likely a duplicate of an earlier document.",
  "other-kind": "It looks like another kind of document, so it is set aside and gives no values.",
};
export type Hold = keyof typeof HOLDS;

export const AUDITED = "Nothing was in doubt, but it was picked at random to have every value checked.";

/** The fields that some doubts are about, in a word each. */
export const namesInDoubt = (doubts: { pointer: string }[]): string[] => [
  ...new Set(doubts.map(({ pointer }) => pointer.slice(1) || "the whole document")),
];

export const whyNoValues = (result: { error: string | null; rejection: string | null; setAside: boolean }) =>
  result.error ?? result.rejection ?? (result.setAside ? HOLDS["other-kind"] : null);
