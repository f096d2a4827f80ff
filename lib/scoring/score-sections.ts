import { formatPages } from "@/lib/page-runs";
import type { Schema, Section } from "@/lib/schema/schema";
import { sectionsOf } from "@/lib/schema/sections";
import { targetsOf } from "@/lib/schema/targets";
import type { JsonObject } from "@/lib/values/json";
import { bestPairs } from "./assign";
import type { Cell, DocumentScore } from "./score";
import { scoreFields } from "./score-fields";
import { addRows } from "./tally";

type PlacedSection = Section & { at: string; text: string };

/** Such as `invoice, pages 1–3, 7`. Two sections are the same exactly when these are. */
const describe = ({ class: name, pages }: Section): string =>
  `${name ?? "no class"}, ${pages.length === 1 ? "page" : "pages"} ${formatPages(pages)}`;

const placeSections = (values: JsonObject): PlacedSection[] =>
  sectionsOf(values).map((section, index) => ({ ...section, at: `/sections/${index}`, text: describe(section) }));

const unordered = (section: Section) => describe({ ...section, pages: section.pages.toSorted((a, b) => a - b) });

function likeness(a: PlacedSection, b: PlacedSection): number {
  if (a.text === b.text) return 2 ** 32;
  return a.pages.filter((page) => b.pages.includes(page)).length * (a.class === b.class ? 2 : 1);
}

function outcomeOf(expected: PlacedSection | undefined, actual: PlacedSection | undefined): Cell["outcome"] {
  if (!expected) return "invented";
  if (!actual) return "missing";
  return expected.text === actual.text ? "right" : "wrong";
}

function sectionCell(expected: PlacedSection | undefined, actual: PlacedSection | undefined): Cell {
  return {
    field: "sections",
    expectedAt: expected?.at ?? null,
    actualAt: actual?.at ?? null,
    expected: expected?.text ?? null,
    actual: actual?.text ?? null,
    outcome: outcomeOf(expected, actual),
    weight: 1,
  };
}

/** A section is one cell, right when its class and pages are. Its fields are scored against the likest section. */
export function scoreSections(schema: Schema, truth: JsonObject, values: JsonObject): DocumentScore {
  if (truth.sections === undefined) return { cells: [], rows: addRows([]) };
  const [expected, actual] = [placeSections(truth), placeSections(values)];
  const partners = new Map(bestPairs(expected, actual, likeness));
  const paired = new Set(partners.values());
  const cells = [
    ...expected.map((section) => sectionCell(section, partners.get(section))),
    ...actual.filter((section) => !paired.has(section)).map((section) => sectionCell(undefined, section)),
  ];

  const targets = targetsOf(schema);
  const fields = expected.map((section) => {
    const partner = partners.get(section);
    const comparable = partner && partner.class === section.class && likeness(section, partner) > 0;
    return scoreFields(
      targets.filter(({ className }) => className === section.class),
      schema.compare,
      { value: section.fields, at: `${section.at}/fields` },
      comparable ? { value: partner.fields, at: `${partner.at}/fields` } : null,
    );
  });

  const classOfPage = new Map(actual.flatMap((section) => section.pages.map((page) => [page, section.class])));
  const pages = expected.flatMap((section) => section.pages.map((page) => classOfPage.get(page) === section.class));
  const found = new Set(actual.map(unordered));
  return {
    cells: [...cells, ...fields.flatMap((score) => score.cells)],
    rows: addRows(fields.map(({ rows }) => rows)),
    splitting: {
      pages: { right: pages.filter(Boolean).length, total: pages.length },
      sections: { right: expected.filter((section) => found.has(unordered(section))).length, total: cells.length },
      order: { right: cells.filter(({ outcome }) => outcome === "right").length, total: cells.length },
    },
  };
}
