import { type Definition, family } from "./definition";

/** In the order of `ENTITY_KINDS`. */
const ENTITIES = [
  "a person's name",
  "an organization's name",
  "an address",
  "a country",
  "a state or province",
  "a phone number",
  "an e-mail address",
  "a web address",
  "a valid IBAN",
  "a bank's code",
  "a valid tax number",
  "a currency",
  "a length of time",
  "the document's title",
];

/** What a candidate for a single value is recognized as, and what the passage around it is about. */
export const PROSE_FEATURES = {
  "entity.is": { group: "content", deviation: 2, says: ENTITIES.map((entity) => `is ${entity}`) },
  ...family("entity", ["starts", "ends", "startsWithin", "endsWithin", "holds"], { group: "content", deviation: 1.2 }),
} satisfies Record<string, Definition>;
