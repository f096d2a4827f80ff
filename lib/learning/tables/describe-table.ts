import { describeWriting } from "@/lib/learning/fields/describe-field";
import type { TableModel } from "./table-model";

const HOLDS = { text: "text", date: "a date", number: "a number", choice: "a choice" };

/** What was learned of a table, in sentences for the config. */
export function describeTable({ learnedFrom, columns, lists, remainders }: TableModel): string[] {
  return [
    `Looks for rows. ${learnedFrom.found} of ${learnedFrom.labelled} labelled rows were found in their documents.`,
    ...(Object.values(remainders).some((chance) => chance > 0.5)
      ? ["Where a page break cuts a row, the rest is a row of its own, as in the labels."]
      : []),
    ...columns.map(({ names, kind, headings, writing, negates }) => {
      const phrases = [
        HOLDS[kind],
        headings.length > 0 && `under ${headings.map((heading) => `“${heading}”`).join(" or ")}`,
        negates && "negative where its place implies it",
        ...describeWriting(writing).map((phrase) => `written ${phrase}`),
      ];
      return `${names.join(".") || "Each row"}: ${phrases.filter(Boolean).join(", ")}.`;
    }),
    ...lists.flatMap(({ names, table }) =>
      describeTable(table).map((line) => `In ${names.join(".") || "each row"}: ${line}`),
    ),
  ];
}
