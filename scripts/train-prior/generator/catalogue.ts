import { readFileSync } from "node:fs";
import { parse } from "yaml";

const LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl"] as const;
export type Language = (typeof LANGUAGES)[number];
export type Wordings = Partial<Record<Language, string[]>> & { en: string[] };

/** Something that a document can state. A `type` with | in it lists the values. */
export type Fact = { id: string; type: string; names: string[]; descriptions: string[]; captions: Wordings };

/** A fact or a party, which some layouts may leave out. */
export type Mention = { fact: Fact; isOptional: boolean };

export type Kind = {
  name: string;
  titles: Wordings;
  parties: Mention[];
  facts: Mention[];
  /** Facts that stand at the end. */
  closing: Mention[];
  text: string[];
  table?: "items" | "goods" | "charges" | "transactions" | "results";
  totals?: "sale" | "till" | "account" | "pay";
  roll?: boolean;
  /** How many facts of no known meaning it has, at most. */
  madeUp?: number;
  share?: number;
  heldOut?: boolean;
};

/** Scripts and tests both run in the package's folder. */
const data = (name: string) => readFileSync(`scripts/train-prior/generator/data/${name}`, "utf8");

const wordingsOf = (columns: string[]) =>
  Object.fromEntries(columns.map((column, at) => [LANGUAGES[at], column.split("|")])) as Wordings;

export const FACTS: Record<string, Fact> = Object.fromEntries(
  data("facts.txt")
    .split("\n")
    .filter((line) => /^\w/.test(line))
    .map((line) => {
      const [id, type, names, descriptions, ...captions] = line.split(" ; ");
      const fact = { id, type, names: names.split("|"), descriptions: descriptions.split("|") };
      return [id, { ...fact, captions: wordingsOf(captions) }];
    }),
);

/** A party is described as “the seller”, to follow “Address of”. */
export const isParty = (fact: Fact): boolean => fact.type !== "range" && fact.descriptions[0].startsWith("the ");

export const mentionsIn = (list = ""): Mention[] =>
  (list.match(/\S+/g) ?? []).map((id) => ({ fact: FACTS[id.replace("?", "")], isOptional: id.endsWith("?") }));

type WrittenKind = Partial<Kind> & Record<"titles" | "parties" | "facts" | "closing", string>;

export const KINDS: Kind[] = Object.entries<WrittenKind>(parse(data("kinds.yaml"))).map(([name, kind]) => ({
  text: [],
  ...(kind as Partial<Kind>),
  name,
  titles: wordingsOf(String(kind.titles).split(" ; ")),
  parties: mentionsIn(kind.parties),
  facts: mentionsIn(kind.facts),
  closing: mentionsIn(kind.closing),
}));

export const FILLERS: Record<"greetings" | "smallPrint" | "ranges", Record<Language, string[]>> & {
  page: Record<Language, string>;
  shops: string[];
  explanations: string[];
  asides: string[];
  legalForms: string[];
  qualifiers: string[];
  conditions: string[];
  premises: string[];
  terminal: string[];
  heads: Record<string, string[]>;
} = parse(data("fillers.yaml"));
