import { countBy, maxBy, meanBy, sortBy, sumBy, uniq, uniqBy } from "es-toolkit";
import type { Page } from "@/lib/documents/page";
import { indexBy } from "@/lib/learning/index-by";
import { tokenize } from "@/lib/learning/spans/tokenized-doc";
import { fieldsWithin } from "@/lib/schema/check-schema";
import type { Field } from "@/lib/schema/schema";
import { isJsonObject } from "@/lib/values/json";
import type { ValueKind } from "@/lib/values/kinds/kinds";
import { type Guess, guessesFor, templateFor } from "./by-template";
import { type Proposal, type Sighting, tableField, valueField } from "./proposal";
import { LEAST_CONFIDENCE, sightValues } from "./sight-values";
import { isItemColumn, isUsualTable, type SeenTable, tablesOn } from "./tables";
import { tellingPages } from "./telling-pages";
import { ANY_DOCUMENT } from "./templates";

const LEAST_SUPPORT = 0.95;
const MOST = { values: 80, ticked: 20, tables: 4, examples: 3 };
/** A field is ticked when it is this strong, in this share of the documents. */
const LIKELY = { strength: 0.5, share: 0.5 };

function commonestKind(seen: { kind: ValueKind }[]): ValueKind {
  const counts = countBy(seen, ({ kind }) => kind);
  return maxBy(seen, ({ kind }) => counts[kind])?.kind ?? "text";
}

const quoted = (texts: string[]) =>
  uniqBy(texts, (text) => text.toLowerCase())
    .slice(0, MOST.examples)
    .map((text) => `“${text}”`)
    .join(" or ");

const byName = <Each extends { name: string }>(all: Each[]) => [...indexBy(all, ({ name }) => [name])];

/** The fields that were `expected` come first, in their own order, and the others as they stand on the page. */
function valueProposals(sightings: Sighting[], documents: number, expected: Field[]): Proposal[] {
  const scored = byName(sightings)
    // Of several documents, what few have is more often a slip than a field, unless they set it out clearly.
    .filter(([, seen]) => documents < 4 || sumBy(seen, ({ strength }) => strength) > LEAST_SUPPORT)
    .map(([name, seen]) => {
      const [strength, share] = [meanBy(seen, (each) => each.strength), seen.length / documents];
      const kind = commonestKind(seen);
      const captions = seen.flatMap(({ caption }) => caption ?? []);
      const description = seen.find((each) => each.description)?.description ?? `Printed with ${quoted(captions)}.`;
      const values = sortBy(seen, [(each) => -each.strength]).flatMap((each) => (each.kind === kind ? each.value : []));
      return {
        field: valueField(name, kind, description),
        examples: uniq(values).slice(0, MOST.examples),
        isLikely: strength >= LIKELY.strength && share >= LIKELY.share,
        score: strength * share,
        at: Math.min(...seen.map(({ at }) => at)),
      };
    });
  const best = sortBy(scored, [({ score }) => -score])
    .slice(0, MOST.values)
    .map((each, rank) => ({ ...each, isLikely: each.isLikely && rank < MOST.ticked }));
  const placeOf = ({ field }: Proposal) => expected.findIndex(({ name }) => name === field.name);
  return sortBy(best, [(each) => (placeOf(each) < 0 ? expected.length : placeOf(each)), "at"]).map(
    ({ field, examples, isLikely }) => ({ field, examples, isLikely }),
  );
}

function tableProposals(tables: SeenTable[], documents: number): Proposal[] {
  return sortBy(byName(tables), [([name]) => Number(!isUsualTable(name)), ([, seen]) => -seen.length])
    .filter(([, seen]) => seen.length > 1 || documents < 4)
    .slice(0, MOST.tables)
    .map(([name, seen], rank) => {
      const columns = byName(seen.flatMap((table) => table.columns)).filter(([, all]) => all.length >= seen.length / 3);
      const fields = columns.map(([column, all]) =>
        valueField(column, commonestKind(all), `Under ${quoted(all.map(({ heading }) => heading))}.`),
      );
      const examples = columns.map(([, [{ example }]]) => example);
      return {
        field: tableField(name, fields),
        examples,
        isLikely: rank === 0 && seen.length >= LIKELY.share * documents,
      };
    })
    .filter(({ examples }) => examples.length > 1);
}

/** A template's lists, such as the parties of a contract, or the items of a receipt that has no headings. */
function listProposals(guesses: Guess[], documents: number): Proposal[] {
  const lists = guesses
    .filter(({ field, confidence }) => field.kind === "list" && confidence >= LEAST_CONFIDENCE)
    .map((each) => ({ ...each, name: each.field.name }));
  return byName(lists).map(([, seen]) => {
    const [{ field, value }] = sortBy(seen, [({ confidence }) => -confidence]);
    const items = Array.isArray(value) ? value : [];
    const [row] = items;
    const shown = isJsonObject(row) ? fieldsWithin(field).map(({ name }) => row[name]) : items.slice(0, MOST.examples);
    const isLikely = seen.length >= LIKELY.share * documents;
    return { field, examples: shown.map((each) => String(each ?? "")), isLikely };
  });
}

/** The fields that some unlabelled documents of one kind seem to have, single values first. */
export function proposeFields(documents: Page[][]): { proposals: Proposal[] } {
  const docs = documents.map((pages) => tokenize(tellingPages(pages))).filter(({ tokens }) => tokens.length > 0);
  if (docs.length === 0) return { proposals: [] };
  const expected = templateFor(docs)?.fields ?? ANY_DOCUMENT;
  const seen = docs.map((doc) => {
    const [tables, guesses] = [doc.pages.flatMap(tablesOn), guessesFor(expected, doc)];
    return { guesses, values: sightValues(doc, tables, guesses), tables: uniqBy(tables, ({ name }) => name) };
  });
  const all = <Key extends keyof (typeof seen)[0]>(key: Key) => seen.map((each) => each[key]);
  const lists = [
    ...tableProposals(all("tables").flat(), docs.length),
    ...listProposals(all("guesses").flat(), docs.length),
  ];
  // A table of one row can pass for captions over their values, which the table's own columns already hold.
  const hasItems = lists.some(({ field, isLikely }) => isLikely && field.name === "line_items");
  const values = valueProposals(all("values").flat(), docs.length, expected).map((each) =>
    hasItems && isItemColumn(each.field.name) ? { ...each, isLikely: false } : each,
  );
  const proposals = [...values, ...sortBy(lists, [({ isLikely }) => Number(!isLikely)])];
  return { proposals: uniqBy(proposals, ({ field }) => field.name) };
}
