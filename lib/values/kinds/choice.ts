import { readChoice } from "@/lib/values/text";
import type { Kind } from "./kind";

export const choice: Kind = {
  label: "One of",
  storages: [],
  inLists: false,
  isImplied: ({ choices }) => Boolean(choices?.length),
  converts: ({ choices, type }) => Boolean(choices?.length) && !type,
  fit(given, { choices = [] }) {
    const value = readChoice(String(given), choices);
    return value === null ? { problem: "is not one of the field's choices" } : { value };
  },
  meaningOf: () => null,
  asked: ({ choices }) =>
    choices?.length ? `one of ${choices.map((each) => JSON.stringify(each)).join(", ")}` : "text",
  soughtAs: () => "choice",
};
