import { camelCase, pascalCase, snakeCase, uniq, uniqBy } from "es-toolkit";
import type { Field, ValueField } from "@/lib/schema/schema";
import {
  FACTS,
  type Fact,
  FILLERS,
  isParty,
  KINDS,
  type Kind,
  type Language,
  type Mention,
  mentionsIn,
} from "./catalogue";
import type { Dice } from "./dice";
import { columnsOf } from "./table";
import { TOTALS } from "./totals";
import { DATE_TYPES, NUMBER_TYPES } from "./values";

/** The id of the field that holds the table. */
const ROWS = "rows";

const TABLE_NAMES = {
  items: ["line_items", "items", "lines", "products"],
  goods: ["items", "goods", "lines"],
  charges: ["charges", "lines", "entries"],
  transactions: ["transactions", "entries"],
  results: ["results", "tests"],
};

/** How often a schema asks for each part of a party. */
const PARTS = { name: 0.9, address: 0.55, phone: 0.3, email: 0.15, taxId: 0.2, website: 0.07, fax: 0.04 };

/** Numbers and dates that a schema may ask of a kind of document that has none. */
const OF_ANY_KIND = uniq(
  KINDS.flatMap(({ facts, heldOut }) => (heldOut ? [] : facts.map(({ fact }) => fact))).filter(({ type }) =>
    ["code", "digits", "earlier", "later"].includes(type),
  ),
);

/** Some of a kind's facts, as someone might name, nest and describe them. A field's id is the key under which it is stated. */
export function drawSchema(kind: Kind, madeUp: Mention[], language: Language, dice: Dice): Field[] {
  const cased = dice.pick([snakeCase, snakeCase, camelCase, pascalCase]);
  const [isDescribed, isTyped, isNested] = [dice.chance(0.65), dice.chance(0.6), dice.chance(0.35)];
  const worded = (options: string[], subject: string) =>
    dice.pick(options).replace("{doc}", kind.name.replace("_", " ")).replace("{}", subject);

  /** People put words of their own trade in a name, which the document does not print. */
  const ownWord = () => (dice.chance(0.05) ? dice.fill("@@@@@").toLowerCase() : "");

  /** A description may go on: to quote captions, to give examples, or to speak of something else. */
  function asideOn({ captions, type }: Fact): string {
    const quoted = (texts: string[]) =>
      dice
        .shuffle(texts)
        .slice(0, 2)
        .map((text) => `'${text}'`)
        .join(" or ");
    const printed = (captions[language] ?? captions.en).filter((caption) => !caption.includes("{"));
    if (type.includes("|") && dice.chance(0.5)) return `, e.g. ${quoted(type.split("|"))}`;
    if (type !== "part" && printed.length > 0 && dice.chance(0.12)) return `, labelled ${quoted(printed)}`;
    const other = worded(dice.pick(kind.facts).fact.names, "").replaceAll("_", " ");
    return dice.chance(0.3) ? `. ${dice.pick(FILLERS.asides).replace("{}", other)}` : "";
  }

  function fieldOf(fact: Fact, { id = fact.id, prefix = "", subject = "", stem = "" } = {}): ValueField {
    const isDate = isTyped && DATE_TYPES.includes(fact.type);
    const about = isDescribed && dice.chance(0.9) ? worded(fact.descriptions, subject) + asideOn(fact) : "";
    const named = {
      id,
      name: cased(`${prefix || ownWord()} ${worded(fact.names, stem)}`),
      ...(about && { description: about }),
    };
    if (isDate && about && dice.chance(0.5)) return { ...named, kind: "text", description: `${about}, as YYYY-MM-DD` };
    if (isDate) return { ...named, kind: "date", format: "date" };
    return isTyped && NUMBER_TYPES.includes(fact.type)
      ? { ...named, kind: "number", type: "number" }
      : { ...named, kind: "text" };
  }
  const groupOf = (name: string, fields: Field[]): Field => ({ id: name, name: cased(name), kind: "group", fields });

  function partyFields(party: Fact, isOnly: boolean): Field[] {
    const [role, subject] = [dice.pick(party.names), worded(party.descriptions, "")];
    const part = (id: string, prefix = role) =>
      fieldOf(FACTS[id], { id: `${party.id}.${id}`, prefix: isNested ? "" : prefix, subject });
    const fields = Object.entries(PARTS).flatMap(([id, share]): Field | Field[] => {
      if (!dice.chance(share)) return [];
      if (id === "name" && party.type === "person" && dice.chance(0.2)) return [part("firstName"), part("lastName")];
      if (id === "name") return !isNested && dice.chance(0.4) ? { ...part(id), name: cased(role) } : part(id);
      if (id !== "address" || dice.chance(0.75)) return part(id, isOnly && dice.chance(0.5) ? "" : role);
      const parts = ["street", "city", "state", "postcode", "country"].map((each) => part(each));
      return isNested && dice.chance(0.5) ? groupOf("address", parts) : parts;
    });
    return isNested && fields.length > 0 ? [groupOf(role, fields)] : fields;
  }

  function factFields(fact: Fact): Field[] {
    if (fact.type !== "range") return [fieldOf(fact)];
    const [stem, subject, way] = [ownWord() || dice.pick(fact.names), dice.pick(fact.descriptions), dice.whole(0, 5)];
    return [FACTS.from, FACTS.to].map((end) => fieldOf({ ...end, names: [end.names[way]] }, { stem, subject }));
  }

  const inText = kind.text.flatMap((template) => [...template.matchAll(/\{(\w+)/g)].map(([, id]) => FACTS[id]));
  const asked = (mentions: Mention[]) =>
    mentions.flatMap(({ fact, isOptional }) => (dice.chance(isOptional ? 0.4 : 0.8) ? fact : []));
  const facts = uniq([
    ...asked([...kind.facts, ...madeUp, ...kind.closing, ...mentionsIn("title?").filter(() => dice.chance(0.3))]),
    ...inText.filter((fact) => !isParty(fact)),
    ...(dice.chance(0.4) ? [dice.pick(OF_ANY_KIND)] : []),
  ]);
  const amounts = uniq(
    mentionsIn(kind.totals && TOTALS[kind.totals]).flatMap(({ fact }, at) =>
      dice.chance(at < 4 ? 0.7 : 0.25) ? fact : [],
    ),
  );
  const totals = amounts.map((fact) => fieldOf(fact));
  const columns = columnsOf(kind).flatMap(({ fact, isOptional }) =>
    dice.chance(isOptional ? 0.4 : 0.95) ? fieldOf(fact) : [],
  );
  const item = groupOf(
    "item",
    uniqBy(columns, ({ name }) => name),
  );
  const fields: Field[] = [
    ...facts.flatMap(factFields),
    ...uniq([...asked(kind.parties), ...inText.filter(isParty)]).flatMap((party) =>
      partyFields(party, kind.parties.length === 1),
    ),
    ...(isNested && totals.length > 1 && dice.chance(0.5)
      ? [groupOf(dice.pick(["totals", "summary", "amounts"]), totals)]
      : totals),
    ...(kind.table && columns.length > 0
      ? [{ id: ROWS, name: cased(dice.pick(TABLE_NAMES[kind.table])), kind: "list" as const, item }]
      : []),
  ];
  return uniqBy(fields, ({ name }) => name);
}
