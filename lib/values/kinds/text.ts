import type { Kind } from "./kind";

/** Text is never rewritten, so `00123` keeps its zeros. */
export const text: Kind = {
  label: "Text",
  storages: [],
  inLists: true,
  isImplied: () => false,
  converts: () => false,
  fit: (value) => ({ value: String(value) }),
  meaningOf: () => null,
  asked: () => "text",
  soughtAs: () => null,
};

export const question: Kind = { ...text, label: "Question", inLists: false };

export const transcript: Kind = {
  ...text,
  label: "Transcript",
  inLists: false,
  compared: { comparator: { method: "graded" }, label: "As transcripts are: by edit distance" },
  asked: () => "the document's whole text in reading order, as Markdown",
};
