import { sumBy } from "es-toolkit";
import { readNumber } from "@/lib/values/numbers";
import { SPELLED } from "@/lib/values/spelled-numbers";
import type { Kind } from "./kind";

/** Longest first. A month has no fixed number of days, nor a day of hours, so each is counted in its own `base`. */
const UNITS = [
  {
    name: "year",
    base: "month",
    size: 12,
    words: "yr yrs jahr jahre jahren an ans année années año años anno anni jaar",
  },
  {
    name: "month",
    base: "month",
    size: 1,
    words: "mo mos mth mths monat monate monaten mois mes meses mese mesi maand maanden",
  },
  {
    name: "week",
    base: "day",
    size: 7,
    words: "wk wks woche wochen semaine semaines semana semanas settimana settimane weken",
  },
  { name: "day", base: "day", size: 1, words: "tag tage tagen jour jours día días giorno giorni dag dagen" },
  {
    name: "hour",
    base: "second",
    size: 3600,
    words: "h hr hrs std stunde stunden heure heures hora horas ora ore uur",
  },
  { name: "minute", base: "second", size: 60, words: "min mins minuten minuto minutos minuti" },
  {
    name: "second",
    base: "second",
    size: 1,
    words: "sec secs sekunde sekunden seconde secondes segundo segundos secondi",
  },
];
const UNIT_OF = new Map(
  UNITS.flatMap(({ name, words }, unit) =>
    [name, `${name}s`, ...words.split(" ")].map((word) => [word, unit] as const),
  ),
);
const [WEEK, HOUR] = [2, 4];

/** How many there are of each of `UNITS`. */
type Counts = (number | undefined)[];

const ISO = /^P(?=T?\d)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?=\d)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?$/;
const WORDS_AND_FIGURES = /^[\p{L}\d](?:[\p{L}\d\s(),'’-]|\.(?=\d|$))*$/u;
const LONGEST = 100;

function readSpelled(words: string[]): number | undefined {
  const [, hundreds, rest] = /^(?:(.+)hundred(?:and)?)?(.*)$/.exec(words.join("")) ?? [];
  const [high, low] = [hundreds ? SPELLED.get(hundreds) : 0, rest ? SPELLED.get(rest) : 0];
  return high === undefined || low === undefined ? undefined : 100 * high + low;
}

/** In figures, in words, or in both if they agree: `thirty (30)`. */
function readCount(tokens: string[]): number | undefined {
  const words = tokens.filter((token) => !/\d/.test(token));
  const figures = tokens
    .filter((token) => /\d/.test(token))
    .map((token) => readNumber(token.replace(/^0+(?=\d)/, ""))?.value);
  const counts = words.length > 0 ? [...figures, readSpelled(words)] : figures;
  return figures.length <= 1 && new Set(counts).size === 1 ? counts[0] : undefined;
}

function readCounts(given: string): Counts | null {
  const text = given.trim();
  if (text.length > LONGEST) return null;
  const iso = ISO.exec(text.toUpperCase());
  if (iso) return iso.slice(1).map((count) => (count ? Number(count) : undefined));
  if (!WORDS_AND_FIGURES.test(text)) return null;
  const counts: Counts = [];
  let pending: string[] = [];
  for (const token of text.toLowerCase().match(/\d+(?:[.,]\d+)?|\p{L}+/gu) ?? []) {
    const unit = UNIT_OF.get(token);
    if (unit === undefined) {
      pending.push(token);
      continue;
    }
    const joined = counts.length > 0 && pending[0] === "and";
    const count = readCount(pending.slice(Number(joined)).filter((word) => word !== "calendar"));
    if (count === undefined || unit < counts.length) return null;
    counts[unit] = count;
    pending = [];
  }
  return pending.length === 0 && counts.length > 0 ? counts : null;
}

/** In whole units, so that 1.5 years is 18 months. Null if the text is no duration, or has none such. */
function readDuration(text: string): Counts | null {
  const counts = readCounts(text);
  if (!counts) return null;
  for (const [unit, { base, size }] of UNITS.entries()) {
    const count = counts[unit];
    // ISO 8601 has weeks only by themselves.
    const isMixedWeek = unit === WEEK && counts.some((other, at) => at !== WEEK && other !== undefined);
    if (count === undefined || (Number.isSafeInteger(count) && !isMixedWeek)) continue;
    const next = UNITS[unit + 1];
    if (next?.base !== base) return null;
    counts[unit] = undefined;
    counts[unit + 1] = Number(((counts[unit + 1] ?? 0) + (count * size) / next.size).toPrecision(12));
  }
  return counts;
}

const partsOf = (counts: Counts) =>
  UNITS.flatMap((unit, at) => (counts[at] === undefined ? [] : { ...unit, at, count: counts[at] }));

function writeIso(counts: Counts): string {
  const written = (isTime: boolean) =>
    partsOf(counts)
      .flatMap(({ at, count, name }) => (at >= HOUR === isTime ? count + name[0].toUpperCase() : []))
      .join("");
  return `P${written(false)}${written(true) && `T${written(true)}`}`;
}

/** Kept in ISO 8601, as JSON Schema's `duration` format is: thirty days is P30D. */
export const duration: Kind = {
  label: "Duration",
  storages: [{ label: "As P30D for 30 days", format: "duration" }, { label: "As on the page" }],
  inLists: true,
  isImplied: ({ format }) => format === "duration",
  converts: ({ format }) => format === "duration",
  fit(value) {
    const counts = readDuration(String(value));
    return counts ? { value: writeIso(counts) } : { problem: "is not a duration such as 30 days or 2 years" };
  },
  print: (value) =>
    partsOf(readDuration(value) ?? [])
      .map(({ count, name }) => `${count} ${name}${count === 1 ? "" : "s"}`)
      .join(" ") || value,
  meaningOf(text) {
    const parts = partsOf(readDuration(text) ?? []);
    const total = (wanted: string) => sumBy(parts, ({ base, size, count }) => (base === wanted ? size * count : 0));
    return parts.length > 0 ? `duration ${["month", "day", "second"].map(total).join(" ")}` : null;
  },
  compared: { comparator: { method: "value" }, label: "As durations are: by length" },
  asked: ({ format }) => (format === "duration" ? "duration in ISO 8601, such as P30D or P1Y6M" : "text"),
  soughtAs: () => "kind",
  mayStartAt: (word) => /^P?T?\d/.test(word) || SPELLED.has(word.toLowerCase().split("-")[0]),
};
