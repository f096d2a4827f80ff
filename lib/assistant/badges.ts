import { difference } from "es-toolkit";
import { formatCount } from "@/lib/format";
import type { Outcome, Task } from "./task";

/** One fact about how a reply came about. It is counted from what the tools did, never taken from a model's word. */
export type Badge = { text: string; isDoubt: boolean };

const fact = (text: string): Badge => ({ text, isDoubt: false });
const doubt = (text: string): Badge => ({ text, isDoubt: true });

function pageBadges({ skill, read, ruledOut }: Task, pages: number): Badge[] {
  if (read.size === pages) return [fact(pages === 1 ? "Read the page" : `Read all ${pages} pages`)];
  const glanced = difference([...ruledOut], [...read]).length;
  const text = `Read ${read.size} of ${formatCount(pages, "page")} in full`;
  // A count can only be trusted as far as the pages that it covers.
  const isPartial = skill === "enumeration" && read.size + glanced < pages;
  return [isPartial ? doubt(text) : fact(text), ...(glanced > 0 ? [fact(`Ruled out ${glanced} by thumbnail`)] : [])];
}

function fieldBadges({ fields }: Task): Badge[] {
  const count = (...verdicts: string[]) =>
    [...fields.values()].filter(({ verdict }) => verdicts.includes(verdict)).length;
  const [agreed, settled, unsettled] = [count("agreed"), count("image", "text"), count("unsettled")];
  return [
    agreed > 0 && fact(`Two readings agree on ${formatCount(agreed, "field")}`),
    settled > 0 && fact(`${formatCount(settled, "conflict")} settled on the image`),
    unsettled > 0 && doubt(`${formatCount(unsettled, "conflict")} not settled`),
  ].filter((badge) => badge !== false);
}

export function badgesOf(task: Task, { kind, citations }: Outcome, pages: number): Badge[] {
  if (kind === "transcript") {
    const { regionsByModel } = task;
    return [
      fact(regionsByModel > 0 ? `${formatCount(regionsByModel, "region")} read by a model` : "The page's own text"),
    ];
  }
  const citing = citations.length > 0 ? fact(`Cites ${formatCount(citations.length, "place")}`) : doubt("No citation");
  return [...pageBadges(task, pages), ...(kind === "answer" ? [citing] : kind === "fields" ? fieldBadges(task) : [])];
}
