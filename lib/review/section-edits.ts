import { range } from "es-toolkit";
import type { Label, LabelSection } from "@/lib/labels/label";
import { SECTIONS_PLACE } from "@/lib/labels/places";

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
