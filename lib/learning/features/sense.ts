import { uniq, uniqBy, words } from "es-toolkit";
import { z } from "zod";
import { HOLDS } from "@/lib/learning/lexicon/concept";
import { CONCEPTS, type Concept, isEnglishText, isParty, plainWord } from "@/lib/learning/lexicon/lexicon";
import { foldText } from "@/lib/values/text";
import { holdsOf, type Said, saidIn } from "./holds";
import { namingOf, namingSchema } from "./names";

const conceptSchema = z.enum(Object.keys(CONCEPTS) as Concept[]);

/** One thing that a field's name says, and how much it tells of which value is meant. `synonyms` are stems. */
const partSchema = z.strictObject({
  stem: z.string(),
  concept: conceptSchema.optional(),
  synonyms: z.array(z.string()).optional(),
  weight: z.number(),
});
export type Part = z.infer<typeof partSchema>;

/** What a field's name and description mean. */
export const senseSchema = namingSchema.extend({
  parts: z.array(partSchema),
  /** What the description speaks of. */
  described: z.array(conceptSchema),
  /** What it quotes or gives as examples, which may be captions or values. */
  quoted: z.array(z.string()),
  holds: z.enum(HOLDS),
});
export type Sense = z.infer<typeof senseSchema>;

/** Words of a name that only say how a schema is arranged, or how a value is written. */
const IDLE = new Set(
  "info information detail details data header summary metadata general main primary full iso text str".split(" "),
);

function quotedIn(description: string): string[] {
  const quoted = [...description.matchAll(/(?<!\p{L})["“„«'‘`]([^"“”«»'’`]{1,40})["“”»'’`]/gu)].map(([, text]) => text);
  const [, examples = ""] =
    /(?:e\.g\.|for example|such as|like)[,:]? ([^;)]+?)(?:[;)]|\.\s|\.?$)/i.exec(description) ?? [];
  return uniq(quoted.length > 0 ? quoted : examples.split(/, (?:or )?| or /)).filter((text) => foldText(text) !== "");
}

const OF_A_PARTY: Concept[] = ["name", "address", "street", "city", "region", "postcode", "country", "phone"];

const WEIGHTS = { generic: 0.4, document: 0.7, party: 1, issuer: 1 };
/** Of a group's name, unless it is a party's. */
const GROUP_WEIGHT = 0.3;

function partsOf(said: Said[], isGroup: boolean): Part[] {
  return said.flatMap(({ stem, concepts }): Part | Part[] => {
    if (concepts.length === 0) return { stem, weight: isGroup ? 2 * GROUP_WEIGHT : 1 };
    return concepts.map((concept) => {
      const { sort } = CONCEPTS[concept];
      return { stem, concept, weight: isGroup && !isParty(concept) ? GROUP_WEIGHT : sort ? WEIGHTS[sort] : 1 };
    });
  });
}

/** `names` are those of the field's groups, and last its own. */
export function senseOf(names: string[], description = ""): Sense {
  const isEnglish = isEnglishText(words(`${names.join(" ")} ${description}`).map(plainWord));
  const telling = (name: string) =>
    words(name)
      .filter((word) => !(isEnglish && IDLE.has(word.toLowerCase())))
      .join(" ");
  const name = names.at(-1) ?? "";
  const own = saidIn(telling(name) || name, isEnglish);
  // A group of amounts is called `totals`, and that says nothing of any one of them.
  const groups = names.slice(0, -1).flatMap((group) => saidIn(telling(group), isEnglish));
  const within = groups.filter(({ concepts }) => !concepts.includes("total") && !concepts.includes("amount"));
  // A last word `from` or `to` is an end of a range, unless it stands alone.
  const last = own.at(-1);
  const isInRange = own.length > 1 || within.some(({ concepts }) => concepts.includes("period"));
  if (last && isInRange && /^(?:from|to)$/.test(last.stem)) last.concepts = [last.stem === "to" ? "end" : "start"];

  // A shipping name or a delivery city is the recipient's.
  if (own.some(({ concepts }) => concepts.some((concept) => OF_A_PARTY.includes(concept))))
    for (const each of [...own, ...within])
      each.concepts = each.concepts.map((concept) => (concept === "shipping" ? "shipTo" : concept));

  // What a description rules out is no clue to the value.
  const affirmed = description.replace(/\b(?:not|never|except|rather than|other than)\b[^.;)]*/gi, "");
  const parts = [...partsOf(own, false), ...partsOf(within, true)];
  return {
    ...namingOf(names, affirmed),
    parts: uniqBy(parts, ({ stem, concept }) => concept ?? ` ${stem}`),
    described: uniq(saidIn(affirmed, isEnglish).flatMap(({ concepts }) => concepts)),
    quoted: quotedIn(affirmed),
    holds: holdsOf({ name, said: own, within, description, isEnglish }),
  };
}
