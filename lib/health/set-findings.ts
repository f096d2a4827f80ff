import { groupBy } from "es-toolkit";
import { formatCount } from "@/lib/format";
import type { Environment } from "@/lib/pipeline/environment";
import type { Schema } from "@/lib/schema/schema";
import { hasOneClass } from "@/lib/schema/tasks";
import { foldText } from "@/lib/values/text";
import { documentSpot, type Finding, type ListedDocument } from "./finding";

export async function duplicates(documents: ListedDocument[], { compute }: Environment): Promise<Finding[]> {
  return (await compute.findCopies(documents.map(({ hash, text, truth }) => ({ hash, text, truth }))))
    .map((indexes) => indexes.map((index) => documents[index]))
    .map((copies) => {
      const isTorn = new Set(copies.map(({ split }) => split)).size > 1;
      return {
        kind: "duplicate",
        title: `${copies.length} documents have the same words or the same values`,
        advice: isTorn
          ? "They lie on both sides of the split, which flatters the test score. Keep one."
          : "A copy counts twice in every score. Keep one.",
        spots: copies.map((document) => documentSpot(document, "")),
      };
    });
}

export function classesInFileNames(schema: Schema, documents: ListedDocument[]): Finding[] {
  const spots = documents.flatMap((document) => {
    const name = hasOneClass(schema) && JSON.parse(document.truth ?? "{}").class;
    const tells =
      typeof name === "string" && foldText(name).length > 1 && foldText(document.name).includes(foldText(name));
    return tells ? [documentSpot(document, `Its class is ${name}.`)] : [];
  });
  if (spots.length === 0) return [];
  const advice =
    "Runs never see file names, but another system's predictions may have used them, and so may a labeller.";
  return [
    {
      kind: "file-name",
      title: `${formatCount(spots.length, "file name gives", "file names give")} away the class`,
      advice,
      spots,
    },
  ];
}

export function layoutsMissingFromEval(documents: ListedDocument[]): Finding[] {
  const known = documents.filter(({ layout }) => layout !== null);
  return Object.values(groupBy(known, ({ layout }) => layout ?? 0))
    .filter((alike) => alike.length > 1 && alike.every(({ split }) => split === "test"))
    .sort((a, b) => b.length - a.length)
    .map((alike) => ({
      kind: "layout",
      title: `Layout ${alike[0].layout} has ${alike.length} documents in the test set and none in the tuning set`,
      advice: "A run cannot learn a layout that it never sees. Move one of them.",
      spots: alike.map((document) => documentSpot(document, "")),
    }));
}
