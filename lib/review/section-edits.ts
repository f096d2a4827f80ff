import { range } from "es-toolkit";
import type { Label, LabelSection } from "@/lib/labels/label";
import { entriesAt, fieldsOfSection, SECTIONS_PLACE, sectionPlace, slotsUnder } from "@/lib/labels/places";
import type { Schema } from "@/lib/schema/schema";
import { type Entries, edited } from "./edits";

/** A packet that has not been cut yet is one section. */
export const sectionsShown = (shown: Label, pages: number): LabelSection[] =>
  shown[SECTIONS_PLACE]?.sections ?? [{ classId: null, pages: range(1, pages + 1) }];

/** Cuts before a page or, where there is a cut already, joins the two sections again. */
export function toggleCut(sections: LabelSection[], page: number): LabelSection[] {
  const index = sections.findIndex(({ pages }) => pages.includes(page));
  if (index < 0) return [...sections, { classId: null, pages: [page] }].sort((a, b) => a.pages[0] - b.pages[0]);
  const { classId, pages } = sections[index];
  const at = pages.indexOf(page);
  if (at > 0)
    return sections.toSpliced(index, 1, { classId, pages: pages.slice(0, at) }, { classId, pages: pages.slice(at) });
  if (index === 0) return sections;
  const before = sections[index - 1];
  return sections.toSpliced(index - 1, 2, { classId: before.classId, pages: [...before.pages, ...pages] });
}

export const withClass = (sections: LabelSection[], page: number, classId: string | null): LabelSection[] =>
  sections.map((section) => (section.pages.includes(page) ? { ...section, classId } : section));

/** The place of a section, at the start of a place that lies in it. */
const IN_SECTION = /^\/sections\/\d+\/[^/]*/;

/** A confirmed value stays confirmed if it was read from pages that its section still has. */
function movedValues(schema: Schema, label: Label, from: string, section: LabelSection): Entries {
  const to = sectionPlace(section);
  const entries: Entries = {};
  for (const slot of slotsUnder(fieldsOfSection(schema, section), from)) {
    const own = entriesAt(label, slot.place);
    const pages = own.flatMap(([, { source }]) => source?.page ?? []);
    const isStillInside = pages.length > 0 && pages.every((page) => section.pages.includes(page));
    for (const [place, entry] of own) {
      entries[place] = null;
      entries[to + place.slice(from.length)] =
        entry.state === "confirmed" && !isStillInside ? { ...entry, state: "drafted" } : entry;
    }
  }
  return entries;
}

/**
 * The edit that gives a packet other cuts. Values lie under their section's first page and class, so moving a cut leaves
 * them behind. A section without values takes those of its class that began in it or in the section before it.
 */
export function withSections(schema: Schema, label: Label, draft: Label, sections: LabelSection[]): Entries {
  const known = { ...draft, ...label };
  const entries: Entries = { [SECTIONS_PLACE]: edited(known[SECTIONS_PLACE], { sections }) };
  const withValues = new Set(Object.keys(known).flatMap((place) => IN_SECTION.exec(place)?.[0] ?? []));
  const current = new Set(sections.map(sectionPlace));
  for (const [index, section] of sections.entries()) {
    if (withValues.has(sectionPlace(section))) continue;
    const distance = (page: number) => Math.abs(page - section.pages[0]);
    const from = [...(sections[index - 1]?.pages ?? []), ...section.pages]
      .sort((a, b) => distance(a) - distance(b))
      .map((page) => sectionPlace({ classId: section.classId, pages: [page] }))
      .find((place) => withValues.has(place) && !current.has(place));
    if (!from) continue;
    Object.assign(entries, movedValues(schema, known, from, section));
    withValues.delete(from);
  }
  return entries;
}
