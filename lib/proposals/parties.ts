import { snakeCase } from "es-toolkit";
import { CONCEPTS, isParty } from "@/lib/learning/lexicon/lexicon";
import { entitiesIn } from "@/lib/learning/spans/entities/entities";
import type { Entity, EntityKind } from "@/lib/learning/spans/entities/entity";
import { spanText } from "@/lib/learning/spans/span";
import type { Phrase, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { addressesOf, addressTokens, nameOver, partsOf } from "./addresses";
import { type Caption, captionsOf, opensWithCaption, senseOf } from "./captions";
import type { Sighting } from "./proposal";

/** The party that a caption such as “Bill to” introduces. “Customer number” introduces none. */
export function partyOf({ concepts, known, hasColon }: Caption): string | undefined {
  if (hasColon && concepts.length === 1 && known === 1) {
    if (concepts[0] === "from") return "sender";
    if (concepts[0] === "to") return "recipient";
  }
  const isDetail = concepts.some((concept) => concept !== "address" && CONCEPTS[concept].holds !== undefined);
  const party = concepts.find(isParty);
  return party && !isDetail && (hasColon || known === 1) ? snakeCase(party) : undefined;
}

const BLOCK_LINES = 7;

/** The party in whose block of lines a token stands. */
export function ownerAt(doc: TokenizedDoc, index: number): string | undefined {
  let phrase: Phrase | null = doc.tokens[index].phrase;
  for (let step = 0; phrase && !phrase.isProse && step < BLOCK_LINES; step++, phrase = phrase.above) {
    const left: Phrase | undefined = phrase.line.phrases[phrase.line.phrases.indexOf(phrase) - 1];
    const beside = left && phrase.x0 - left.x1 < 0.1 ? captionsOf(doc, left).filter(({ rest }) => !rest) : [];
    const party = [...captionsOf(doc, phrase), ...beside].map(partyOf).find(Boolean);
    if (party) return party;
  }
  return undefined;
}

/** For each kind of entity: what its field is called, and how surely it is one without a caption. */
const UNCAPTIONED: Partial<Record<EntityKind, [name: string, strength: number, description: string]>> = {
  title: ["title", 0.45, "The title"],
  organization: ["company_name", 0.45, "The name"],
  person: ["person_name", 0.4, "The person's name"],
  address: ["address", 0.48, "The postal address"],
  phone: ["phone", 0.45, "The phone number"],
  email: ["email", 0.45, "The e-mail address"],
  url: ["website", 0.4, "The web address"],
  iban: ["iban", 0.6, "The IBAN"],
  bic: ["bic", 0.5, "The BIC"],
  taxNumber: ["tax_id", 0.6, "The VAT or tax number"],
};

/** Some want a name or an address whole and some in parts, so the parts are offered but not ticked. */
const PART_STRENGTH = 0.36;

function partsOfName(name: string): [part: string, value: string | undefined][] {
  const words = name.split(/,? /).filter((word) => !word.endsWith("."));
  const [first, last] = name.includes(",") ? [words[1], words[0]] : [words[0], words.at(-1)];
  return words.length > 1 ? Object.entries({ first_name: first, last_name: last }) : [];
}

/** Names, addresses and numbers that need no caption to be known, each called after the party that it belongs to. */
export function entitySightings(doc: TokenizedDoc, isOpen: (phrase: Phrase) => boolean): Sighting[] {
  const addresses = addressesOf(doc).map((span): Entity => ({ ...span, kind: "address" }));
  const names = addresses.flatMap((address): Entity[] => {
    const line = nameOver(doc, address);
    return line && !opensWithCaption(doc, line)
      ? [{ first: line.first, last: line.last, down: true, kind: "organization" }]
      : [];
  });
  const others = entitiesIn(doc).filter(
    ({ kind, first }) => kind === "phone" || (kind !== "address" && !addressTokens(doc).has(first)),
  );
  return [...names, ...addresses, ...others].flatMap((entity) => {
    const { phrase } = doc.tokens[entity.first];
    const known = UNCAPTIONED[entity.kind];
    const isCaption = entity.kind === "person" && senseOf(doc, entity).known === 1;
    if (!known || !isOpen(phrase) || isCaption) return [];
    const [noun, usual, about] = known;
    const owner = entity.kind === "title" ? undefined : ownerAt(doc, entity.first);
    const named = (part: string) => (owner ? `${owner}_${part.replace(/^(?:company|person)_name$/, "name")}` : part);
    const whose = owner ? ` of the ${owner.replace("_", " ")}` : "";
    const whole: Sighting = {
      name: named(noun),
      kind: "text",
      value: spanText(doc, entity).replace(/,?\n/g, entity.kind === "address" ? ", " : " "),
      strength: usual + (owner ? 0.15 : 0) - (phrase.isProse ? 0.08 : 0),
      at: entity.first,
      description: `${about}${whose}.`,
    };
    const isPerson = entity.kind === "person";
    const parts = isPerson ? partsOfName(whole.value) : entity.kind === "address" ? partsOf(doc, entity) : [];
    return [
      whole,
      ...(phrase.isProse ? [] : parts).flatMap(([part, value]): Sighting[] => {
        const description = `The ${isPerson ? part.replace("_", " ") : `${part} in the address`}${whose}.`;
        return value ? [{ ...whole, name: named(part), value, strength: PART_STRENGTH, description }] : [];
      }),
    ];
  });
}
