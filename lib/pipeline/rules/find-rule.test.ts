import { range } from "es-toolkit";
import { expect, it } from "vitest";
import { finishSettingsSchema } from "@/lib/config/finish-settings";
import { finish } from "@/lib/pipeline/finish/finish";
import { seededRandom } from "@/lib/random";
import { dice } from "@/lib/sample/invoice";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { targetsOf } from "@/lib/schema/targets";
import { findRule } from "./find-rule";

const DAY = 86_400_000;
const iso = (days) => new Date(days * DAY).toISOString().slice(0, 10);
const utc = (days) => new Date(days * DAY);
const cents = (number) => Math.round(Number((number * 100).toFixed(6))) / 100;

function invent(seed) {
  const { between, pick, digits } = dice(seededRandom(seed * 7919));
  const start = between(18_000, 19_000);
  return {
    ref: digits(pick(["#####", "######", "#######-#"])),
    name: `${pick(["Alder", "Birch & Sons", "Cedar-Hill", "Dunmore", "Elm Tree", "Foxglove", "Gorse"])} ${pick(["Books", "Tea Rooms", "Mills", "Foundry"])} ${pick(["Ltd", "Inc.", "plc"])}`,
    unit: pick(["box", "crate", "pallet"]),
    start,
    end: start + between(2, 80),
    net: between(5000, 900_000) / 100,
    count: between(1, 40),
    term: between(1, 5),
    weight: between(1000, 90_000),
    layout: pick(["statement", "remittance"]),
    noise: Array.from({ length: 30 }, () => String(between(1, 99_999))),
  };
}

const [text, number] = [{ type: "string" }, { type: "number" }];
const properties = { ref: text, name: text, unit: text, start: text, end: text, net: number, count: number };
const printedIn = (kind, each) =>
  ({ number: [...each.noise, String(each.weight)], duration: ["30 days", `${each.term} years`, "6 months"] })[kind] ??
  [];

function ruleFor(convention, spoil = (label, _at) => label) {
  const cases = Array.from({ length: 25 }, (_, at) => invent(at + 1));
  const terms = (...names) => names.map((name) => ({ text: name, bits: 3, values: cases.map((each) => each[name]) }));
  return findRule({
    labels: cases.map((each, at) => spoil(String(convention(each)), at)),
    isNumeric: typeof convention(cases[0]) === "number",
    inputs: {
      numbers: terms("net", "count"),
      dates: terms("start", "end"),
      texts: terms("ref", "name", "unit"),
      durations: [],
    },
    words: cases.map(({ layout }) => ["total", layout]),
    printed: (kind) => cases.map((each) => printedIn(kind, each)),
    share: 0.7,
  });
}

function computed(compute, each, isNumeric) {
  const targets = targetsOf(
    fromJsonSchema({ type: "object", properties: { ...properties, x: isNumeric ? number : text } }),
  );
  const value = compute.includes("duration") ? `${each.term} years` : each.weight;
  return finish({
    targets,
    fields: { values: { ...each, start: iso(each.start), end: iso(each.end) }, details: {} },
    settings: finishSettingsSchema.parse({ fields: { x: { compute } } }),
    pages: { says: [each.layout], printed: { x: { value, evidence: { confidence: 1 } } } },
  }).values.x;
}

const CONVENTIONS = {
  "a padded number with a prefix": ({ ref }) => `PO${ref.padStart(11, "0")}`,
  "the first letters in capitals": ({ name }) =>
    name
      .toUpperCase()
      .replace(/[^A-Z]/g, "")
      .slice(0, 8),
  "initials joined to the last digits": ({ name, ref }) =>
    `${name.match(/\b\w/g).join("")}-${ref.replace(/\D/g, "").slice(-4)}`,
  "a slug": ({ name }) => name.toLowerCase().match(/\w+/g).join("_"),
  "a key of three fields": ({ start, name, ref }) =>
    `${iso(start).slice(2, 7).replace("-", "")}/${name.slice(0, 3).toUpperCase()}/${ref.split("-")[0]}`,
  "a quarter": ({ end }) => `Q${Math.floor(utc(end).getUTCMonth() / 3) + 1} ${utc(end).getUTCFullYear()}`,
  "a fiscal year": ({ start }) => `FY${(utc(start).getUTCFullYear() + Number(utc(start).getUTCMonth() >= 6)) % 100}`,
  "a weekday": ({ start }) => utc(start).toLocaleString("en", { weekday: "long", timeZone: "UTC" }),
  "days before, without separators": ({ start }) => iso(start - 17).replaceAll("-", ""),
  "the end of the next month": ({ end }) =>
    iso(Date.UTC(utc(end).getUTCFullYear(), utc(end).getUTCMonth() + 2, 0) / DAY)
      .split("-")
      .reverse()
      .join("."),
  "the Monday of the week": ({ start }) => iso(start - ((utc(start).getUTCDay() + 6) % 7)),
  "weeks begun": ({ start, end }) => Math.ceil((end - start + 1) / 7),
  "a daily rate": ({ net, start, end }) => cents(net / (end - start + 1)),
  "a rate and a fee": ({ net }) => cents(net * 0.035 + 12.5),
  "a capped share": ({ net }) => Math.min(cents(net * 0.1), 500),
  "an amount rounded up to fifty": ({ net }) => Math.ceil(net / 50) * 50,
  "an amount as text": ({ net }) => `EUR ${cents(net * 0.92).toFixed(2)}`,
  "cents in ten digits": ({ net }) => String(Math.round(net * 100)).padStart(10, "0"),
  "a code table": ({ unit }) => ({ box: "U17", crate: "K02", pallet: "P90" })[unit],
  bands: ({ net }) => (net < 2500 ? "small" : net < 6000 ? "medium" : "large"),
  "a choice by layout": ({ layout, start, end }) => iso(layout === "statement" ? start + 10 : end + 45),
  "a printed value in other units": ({ weight }) => weight / 1000,
  "a start and a printed term": ({ start, term }) =>
    iso(Date.UTC(utc(start).getUTCFullYear() + term, utc(start).getUTCMonth(), utc(start).getUTCDate()) / DAY - 1),
  "the tax within an amount": ({ net }) => cents(net - net / 1.19),
  "working days": ({ start, end }) => range(start, end + 1).filter((day) => utc(day).getUTCDay() % 6 > 0).length,
  "days with their unit": ({ start, end }) => `${end - start + 1} days`,
  "a later day with a time": ({ end }) => `${iso(end + 20)}T00:00:00`,
  "terms by the amount": ({ net, end }) => iso(end + (net < 5000 ? 30 : 60)),
  "a name without its legal form": ({ name }) => name.replace(/ (Ltd|Inc\.|plc)$/, "").toUpperCase(),
  "a word cut short": ({ name }) => name.replace("Foundry", "Fdy"),
  "a number in groups": ({ ref }) =>
    ref
      .replace("-", "")
      .padStart(9, "0")
      .replace(/(...)(...)/, "$1.$2."),
  "a check digit": ({ ref }) => `${ref}/${Number(ref.replace("-", "")) % 7}`,
  "whether a number has a suffix": ({ ref }) => (ref.includes("-") ? "revision" : "original"),
  "a default": () => "HEAD OFFICE",
};

it.each(Object.entries(CONVENTIONS))(
  "finds %s despite a wrong and a blank label, and it holds on new values",
  (_, convention) => {
    const rule = ruleFor(convention, (label, at) => (at === 3 ? `${label}1` : at === 11 ? null : label));
    expect(rule.sure).toBe(true);
    const fresh = Array.from({ length: 40 }, (_, at) => invent(100 + at));
    const right = fresh.filter(
      (each) => computed(rule.formula, each, typeof convention(each) === "number") === convention(each),
    );
    expect(right.length, rule.formula).toBeGreaterThanOrEqual(rule.formula.startsWith("if(net") ? 35 : 39);
  },
);

it.each([
  ["amounts", ({ between }) => between(100, 99_999) / 100],
  ["small counts", ({ between }) => between(1, 6)],
  ["dates", ({ between }) => iso(between(18_000, 19_000))],
  ["codes", ({ digits }) => digits("AB-###")],
  ["answers", ({ pick }) => pick(["Yes", "No"])],
])("finds no rule in random %s", (_, draw) => {
  for (const seed of [1, 2, 3]) {
    const roll = dice(seededRandom(seed));
    expect(ruleFor(() => draw(roll))?.sure).toBeFalsy();
  }
});
