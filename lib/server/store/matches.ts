import type { LookupRow } from "@/lib/exchange/read-lookup-table";
import { textOf } from "@/lib/labels/describe";
import { slotsUnder } from "@/lib/labels/places";
import { TableIndex } from "@/lib/matching/table-index";
import { isOpen, type Match, type Matches } from "@/lib/review/findings";
import type { Schema } from "@/lib/schema/schema";
import type { Lookup } from "@/lib/server/generated/client";
import { onePerProcess } from "@/lib/server/one-per-process";
import { recentResults } from "@/lib/server/recent-results";
import { type JsonObject, type Scalar, toPointer, valueAt } from "@/lib/values/json";
import type { Transaction } from "./projects";

export type LookupSettings = Pick<Lookup, "id" | "name" | "place" | "isOptional" | "version">;

async function loadIndex({ client, id }: { client: Transaction; id: string }) {
  const lookup = await client.lookup.findUnique({ where: { id }, select: { rows: true } });
  return TableIndex.of<LookupRow>(JSON.parse(lookup?.rows ?? "[]"));
}

const recentIndex = onePerProcess("look-ups", () =>
  recentResults(loadIndex, { maxSize: 1_000_000, sizeCalculation: ({ rows }) => 1 + rows.length }),
);

export const indexOf = (client: Transaction, { id, version }: Pick<Lookup, "id" | "version">) =>
  recentIndex(`${id} ${version}`, { client, id });

type Read = { schema: Schema; values: JsonObject };

/** Undefined if the config that read the document has no such field. */
function fieldAt(place: string, { schema, values }: Read) {
  const slot = slotsUnder(schema.fields).find((each) => each.place === place && each.field.kind !== "list");
  return slot && { place, pointer: toPointer(slot.names), value: textOf(valueAt(values, slot.names) as Scalar).trim() };
}

export async function matchValues(client: Transaction, lookups: LookupSettings[], read: Read): Promise<Matches> {
  const matches: [string, Match][] = [];
  for (const lookup of lookups) {
    const field = fieldAt(lookup.place, read);
    if (!field) continue;
    const [row, other] = (await indexOf(client, lookup)).match(field.value);
    const without = other ? "several" : field.value === "" && lookup.isOptional ? "blank" : "none";
    const found: Pick<Match, "status" | "id" | "text"> =
      row && !other ? { status: "matched", id: row[0], text: row[1] } : { status: without, id: null, text: null };
    matches.push([lookup.name, { ...field, ...found }]);
  }
  return Object.fromEntries(matches);
}

/** Matches again what is open, and what was corrected. A person's choice stands, and a removed look-up asks no more. */
export async function matchAgain(client: Transaction, lookups: LookupSettings[], earlier: Matches, read: Read) {
  const isStale = (match: Match) =>
    isOpen(match) || (match.status !== "chosen" && fieldAt(match.place, read)?.value !== match.value);
  const stale = Object.keys(earlier).filter((name) => isStale(earlier[name]));
  if (stale.length === 0) return earlier;
  const asked = lookups.filter(({ name }) => stale.includes(name));
  const standing = Object.entries(earlier).filter(([name]) => !stale.includes(name));
  return { ...Object.fromEntries(standing), ...(await matchValues(client, asked, read)) };
}
