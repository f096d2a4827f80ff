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

/** What the passage or the list around a candidate says of it. Their weights before any label are set by judgement. */
export const PASSAGE_FEATURES = {
  ...family("expected", ["starts", "ends", "is", "isNot", "isNotListed", "isAnother"], {
    group: "content",
    deviation: 1.5,
  }),
  ...family("passage", ["sentence", "apart", "early", "endOfList"], { group: "position", deviation: 1.2 }),
  ...family("passage", ["described", "best", "namedBefore", "soughtBefore", "soughtAfter"], { group: "name" }),
  "passage.named": { group: "name", says: "is in a sentence with words like the field's name" },
  "passage.headed": { group: "name", says: "is in a section headed like the field's name" },
  sectionWord: { group: "wording", deviation: 0.7, says: "is in a section headed “{}”" },
  "definition.named": { group: "name", deviation: 1.5, says: "is defined by a term like the field's name" },
  "definition.uses": {
    group: "comparison",
    deviation: 1.5,
    says: "is given a short name that the document goes on to use",
  },
  "definition.ofAnother": { group: "name", deviation: 1.5 },
  definedWord: { group: "wording", says: "is defined as “{}”" },
  ...family("topic", ["none", "unstated", "firstStated", "unlike", "heading", "apart", "notBefore", "notAfter"], {
    group: "name",
    deviation: 1.5,
  }),
  ...family("topic", ["stated", "before", "after"], {
    group: "name",
    deviation: 2,
    says: "is worded as such a value usually is",
  }),
  ...family(
    "role",
    ["fitting", "unfitting", "signs", "signsForAnother", "isSignedFor", "isAddressed", "closesLetter"],
    {
      group: "comparison",
      deviation: 1.5,
    },
  ),
  ...family("list", ["joined", "partOfItem", "severalItems"], { group: "content", deviation: 2 }),
  "list.item": { group: "content", deviation: 2, says: "is an item of a list" },
  "list.named": { group: "name", deviation: 1.5, says: "is in a list that follows words like the field's name" },
  listLead: { group: "wording", deviation: 2, says: "is in a list that follows “{}”" },
} satisfies Record<string, Definition>;

/** What a candidate for a single value is recognized as, and what stands around it in prose. */
export const PROSE_FEATURES = {
  "entity.is": { group: "content", deviation: 2, says: ENTITIES.map((entity) => `is ${entity}`) },
  ...family("entity", ["starts", "ends", "startsWithin", "endsWithin", "holds"], { group: "content", deviation: 1.2 }),
  ...PASSAGE_FEATURES,
} satisfies Record<string, Definition>;
