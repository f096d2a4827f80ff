import { range } from "es-toolkit";
import { titleCase } from "@/lib/values/text";
import { FACTS, FILLERS, isParty } from "./catalogue";
import { type Pair, pairOf, type Sheet } from "./sheet";

const OTHERS = Object.values(FACTS).filter(
  (fact) => !isParty(fact) && !["part", "range", "title", "issued", "currency"].includes(fact.type),
);
const TYPES = ["code", "count", "digits", "phrase", "department", "person", "earlier", "Yes|No|N/A|Standard|None"];

/**
 * Entries that few schemas ask for, and that real forms are full of: facts of other kinds, captions that add a word to
 * those of the facts asked for, and captions with nothing filled in.
 */
export function clutterOf(sheet: Sheet, captions: string[], count: number): Pair[] {
  const { layout, make, style, kind } = sheet;
  const own = new Set([...kind.facts, ...kind.closing].map(({ fact }) => fact));
  const foreign = OTHERS.filter(
    (fact) => !own.has(fact) && (fact.type !== "money" || !kind.totals) && fact.captions[style.language],
  );
  const word = () => layout.pick(style.captionOf(layout.pick(foreign)).split(" "));
  return range(count).map(() => {
    const fact = layout.pick(foreign);
    const topic = layout.pick(layout.pick([...captions, style.captionOf(layout.pick(kind.parties).fact)]).split(" "));
    const qualifier = titleCase(layout.pick(FILLERS.qualifiers));
    const [caption, type] = layout.pick([
      [style.captionOf(fact), fact.type],
      [`${word()} ${word()}`, layout.pick(TYPES)],
      [`${topic} ${layout.pick([qualifier, word()])}`, layout.pick(TYPES)],
      [`${word()} ${qualifier}`, layout.pick(TYPES)],
    ]);
    if (layout.chance(0.25)) return { caption, printed: "" };
    return caption === style.captionOf(fact) ? pairOf(sheet, fact) : { caption, printed: make.of(type).printed };
  });
}

/** A paragraph of conditions. Like real ones, it speaks of the things that the document's captions name. */
export function conditionsOf({ layout, dice }: Sheet, captions: string[]): string {
  const topic = () =>
    layout.pick([(text: string) => text.toLowerCase(), titleCase])(layout.pick([...captions, "Company"]));
  return range(layout.whole(2, 6))
    .map(() => dice.fill(layout.pick(FILLERS.conditions)).replaceAll("{}", topic))
    .join(" ");
}
