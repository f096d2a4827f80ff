import { readBoolean } from "@/lib/values/text";
import type { Kind } from "./kind";

export const boolean: Kind = {
  label: "Yes or no",
  storages: [],
  inLists: true,
  isImplied: () => false,
  jsonType: "boolean",
  answers: ["Yes", "No"],
  converts: () => true,
  fit(given) {
    const value = readBoolean(String(given));
    return value === null ? { problem: "is neither yes nor no" } : { value };
  },
  readCell: ({ text }) => ({ value: readBoolean(text) ?? text }),
  meaningOf: (text) => readBoolean(text)?.toString() ?? null,
  asked: () => "true or false",
  soughtAs: () => "choice",
};
