import { uniq, uniqBy, words } from "es-toolkit";
import { z } from "zod";
import { HOLDS, type Holds } from "@/lib/learning/lexicon/concept";
import { CONCEPTS, type Concept, isEnglishText, isParty, plainWord, unitsIn } from "@/lib/learning/lexicon/lexicon";
import { stemOf } from "@/lib/learning/spans/terms";
import { foldText } from "@/lib/values/text";
import { FILLERS, namingOf, namingSchema } from "./names";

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

type Said = { stem: string; concepts: Concept[] };

/** Words of a name that only say how a schema is arranged, or how a value is written. */
const IDLE = new Set(
  "info information detail details data header summary metadata general main primary full iso text str".split(" "),
);

function saidIn(text: string, isEnglish: boolean): Said[] {
  const run = words(text).filter((word) => plainWord(word) !== "");
  return unitsIn(run.map(plainWord), isEnglish).flatMap(({ at, length, concepts }) => {
    const folded = foldText(run.slice(at, at + length).join(""));
    return length === 1 && FILLERS.has(folded) ? [] : { stem: stemOf(folded), concepts };
  });
}

/** Of two sorts of value in one name, the first here is meant: a phone number is a phone. */
const NARROWER: Holds[] = [
  "taxId",
  "iban",
  "bic",
  "phone",
  "email",
  "url",
  "currency",
  "postcode",
  "country",
  "region",
];
const MODIFIED_NUMBERS: Concept[] = ["weight", "volume", "quantity", "usage", "package", "item", "guest"];

/** What a few words, such as “tax ID” or “date of birth”, say that a value is. The last of them usually tells. */
function holdsOf(said: Said[]): Holds | undefined {
  const concepts = said.flatMap((each) => each.concepts);
  const has = (...some: Concept[]) => some.some((concept) => concepts.includes(concept));
  const traitOf = (each: Said | undefined, trait: "holds" | "hints") =>
    each?.concepts.map((concept) => CONCEPTS[concept][trait]).findLast(Boolean);
  const [first, last] = [said[0], said.at(-1)];
  const named = concepts.flatMap((concept) => CONCEPTS[concept].holds ?? []);
  if (has("date")) return "date";
  if (has("tax") && has("identifier", "registration")) return "taxId";
  if (has("rate") && last?.concepts.includes("rate")) return has("tax", "interest", "discount") ? "percent" : "money";
  if (has("total", "gross", "net") && has(...MODIFIED_NUMBERS) && !has("amount", "price", "fee")) return "number";
  if (first?.concepts.includes("quantity")) return "number";
  const head = traitOf(last, "holds");
  if (head === "code" || head === "address") return NARROWER.find((holds) => named.includes(holds)) ?? head;
  if (head) return head;
  if (last?.concepts.includes("name")) {
    const owner = said.findLast((each) => each !== last && each.concepts.length > 0);
    const holds = traitOf(owner, "holds") ?? traitOf(owner, "hints");
    return holds && /person|organization|party|city|region|country|street/.test(holds) ? holds : undefined;
  }
  const hinted = traitOf(last, "hints");
  if (has("total", "amount", "balance") && (hinted !== "code" || said.length > 2 || first !== last)) return "money";
  // In many languages the first word tells: “numero fattura”.
  const leading = first.concepts.some((concept) => CONCEPTS[concept].sort === "generic") && traitOf(first, "holds");
  return leading || (hinted === "date" && has("time") ? "time" : hinted);
}

/** The words that a description opens with, up to where it goes on to say whose or which. */
function subjectOf(description: string): string {
  const [opening] = description.split(/[.,;:(]|\s(?:of|for|on|in|at|to|that|which|who|when|where|as|if|by|from|is)\s/i);
  return /^(?:the )?(?:total )?(?:number of|how many)\b/i.test(description) ? "quantity" : opening;
}

function holdsFromDescription(description: string, isEnglish: boolean): Holds | undefined {
  if (/\bYY(?:YY)?\W?MM|DD\W?(?:MM|YY)|^when\b/i.test(description)) return "date";
  if (/\bHH?:MM\b/i.test(description)) return "time";
  if (/\b4217\b/.test(description)) return "currency";
  if (/\b3166\b/.test(description)) return "country";
  const said = saidIn(subjectOf(description), isEnglish);
  return said.length > 0 ? holdsOf(said) : undefined;
}

function quotedIn(description: string): string[] {
  const quoted = [...description.matchAll(/(?<!\p{L})["“„«'‘`]([^"“”«»'’`]{1,40})["“”»'’`]/gu)].map(([, text]) => text);
  const [, examples = ""] =
    /(?:e\.g\.|for example|such as|like)[,:]? ([^;)]+?)(?:[;)]|\.\s|\.?$)/i.exec(description) ?? [];
  return uniq(quoted.length > 0 ? quoted : examples.split(/, (?:or )?| or /)).filter((text) => foldText(text) !== "");
}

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
  const last = own.at(-1);
  if (last && own.length > 1 && /^(?:from|to)$/.test(last.stem)) last.concepts = [last.stem === "to" ? "end" : "start"];
  // A group of amounts is called `totals`, and that says nothing of any one of them.
  const groups = names.slice(0, -1).flatMap((group) => saidIn(telling(group), isEnglish));
  const within = groups.filter(({ concepts }) => !concepts.includes("total") && !concepts.includes("amount"));

  const [before] = words(name)
    .join(" ")
    .split(/ (?:of|per|in) (?=\S)/i);
  const head =
    /^(?:number|no|num)$/i.test(before) || before === words(name).join(" ") ? own : saidIn(before, isEnglish);
  const isBareName = own.length === 1 && own[0].concepts.includes("name");
  const byName = head.length > 0 ? holdsOf(isBareName ? [...within, ...own] : head) : undefined;
  const byDescription = holdsFromDescription(description, isEnglish);
  const isGuess = !own.some(({ concepts }) => concepts.some((concept) => CONCEPTS[concept].holds));
  const isPartyNamed = /person|organization|party/.test(byName ?? "") && byDescription === "text";
  const endsWithOn = own.length > 0 && /^(?:on|at)$/i.test(words(name).at(-1) ?? "") ? "date" : undefined;
  const isDated = /YY\W?MM/i.test(description) ? "date" : undefined;

  // What a description rules out is no clue to the value.
  const affirmed = description.replace(/\b(?:not|never|except|rather than|other than)\b[^.;)]*/gi, "");
  const parts = [...partsOf(own, false), ...partsOf(within, true)];
  return {
    ...namingOf(names, affirmed),
    parts: uniqBy(parts, ({ stem, concept }) => concept ?? ` ${stem}`),
    described: uniq(saidIn(affirmed, isEnglish).flatMap(({ concepts }) => concepts)),
    quoted: quotedIn(affirmed),
    holds:
      isDated ??
      endsWithOn ??
      (isGuess && !isPartyNamed ? (byDescription ?? byName) : (byName ?? byDescription)) ??
      "text",
  };
}
