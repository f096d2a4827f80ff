import { words } from "es-toolkit";
import type { Holds } from "@/lib/learning/lexicon/concept";
import { CONCEPTS, type Concept, plainWord, unitsIn } from "@/lib/learning/lexicon/lexicon";
import { stemOf } from "@/lib/learning/spans/terms";
import { foldText } from "@/lib/values/text";
import { FILLERS } from "./names";

/** A word or a phrase of a name, with what it means. */
export type Said = { stem: string; concepts: Concept[] };

export function saidIn(text: string, isEnglish: boolean): Said[] {
  const run = words(text).filter((word) => plainWord(word) !== "");
  return unitsIn(run.map(plainWord), isEnglish).flatMap(({ at, length, concepts }) => {
    const folded = foldText(run.slice(at, at + length).join(""));
    return length === 1 && FILLERS.has(folded) ? [] : { stem: stemOf(folded), concepts };
  });
}

/** These say more than “number” or “address” does: a phone number is a phone. */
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
const COUNTED: Concept[] = [
  "weight",
  "volume",
  "quantity",
  "usage",
  "package",
  "item",
  "guest",
  "page",
  "unit",
  "time",
];
const NAMED: Holds[] = ["person", "organization", "party", "city", "region", "country", "street"];

const traitOf = (said: Said | undefined, trait: "holds" | "hints") =>
  said?.concepts.map((concept) => CONCEPTS[concept][trait]).findLast(Boolean);

/** What a few words, such as “tax ID”, say that a value is. The last of them usually tells. */
function holdsOfWords(said: Said[]): Holds | undefined {
  const concepts = said.flatMap((each) => each.concepts);
  const has = (...some: Concept[]) => some.some((concept) => concepts.includes(concept));
  const [first, last] = [said[0], said.at(-1)];
  if (!last) return undefined;
  if (has("date")) return "date";
  if (has("tax") && has("identifier", "registration")) return "taxId";
  if (last.concepts.includes("rate")) return has("tax", "interest", "discount") ? "percent" : "money";
  const isAmount = has("amount", "price", "fee", "tax");
  if (first.concepts.includes("quantity") || (has("total", "gross", "net") && has(...COUNTED) && !isAmount))
    return "number";
  if (first.concepts.includes("currency") && !isAmount) return "currency";

  const head = traitOf(last, "holds");
  if (head === "code" || head === "address")
    return NARROWER.find((holds) => concepts.some((concept) => CONCEPTS[concept].holds === holds)) ?? head;
  if (head) return head;
  if (last.concepts.includes("name")) {
    const owner = said.findLast((each) => each !== last && each.concepts.length > 0);
    const holds = owner?.concepts.includes("account") ? "party" : (traitOf(owner, "holds") ?? traitOf(owner, "hints"));
    return NAMED.find((each) => each === holds);
  }
  if (has("total", "amount", "balance")) return "money";
  // In many languages the first word tells: “numero fattura”.
  const isGeneric = first.concepts.some((concept) => CONCEPTS[concept].sort === "generic");
  const hinted = traitOf(last, "hints");
  return (isGeneric && traitOf(first, "holds")) || (hinted === "date" && has("time") ? "time" : hinted);
}

/** Formats that only one sort of value has. */
const FORMATS: [RegExp, Holds][] = [
  [/\bYY(?:YY)?\W?MM|DD\W?(?:MM|YY)/i, "date"],
  [/\bHH?:MM\b/i, "time"],
  [/\b4217\b/, "currency"],
  [/\b3166\b/, "country"],
];

/** The words that a description opens with, up to where it goes on to say whose or which. */
function subjectOf(description: string): string {
  if (/^(?:the )?(?:total )?(?:number of|how many)\b/i.test(description)) return "quantity";
  if (/^when\b|^(?:the )?(?:first |last )?day\b/i.test(description)) return "date";
  return description.split(/[.,;:(]|\s(?:of|for|on|in|at|to|that|which|who|when|where|as|if|by|from|is)\s/i)[0];
}

/** Names that end in a way that tells: `issued_on`, `approved_by`, `amount_in_words`, `card_last4`. */
const ENDINGS: [RegExp, Holds][] = [
  [/(?:ed|due|paid|born) (?:on|at)$/, "date"],
  [/(?<!bill|pay|paid|ship|shipped|deliver|due) by$/, "party"],
  [/ words$|paid by$|line [2-9]$/, "text"],
  [/line 1$/, "street"],
  [/^doc(?:ument)? (?:type|name)$/, "title"],
  [/last (?:4|four)/, "code"],
];

/** What a field's values are. `said` is what its name says, and `within` what its groups' names do. */
export function holdsOf(field: {
  name: string;
  said: Said[];
  within: Said[];
  description: string;
  isEnglish: boolean;
}): Holds {
  const { said, within, description, isEnglish } = field;
  const name = words(field.name).join(" ").toLowerCase();
  const told = FORMATS.find(([format]) => format.test(description)) ?? ENDINGS.find(([ending]) => ending.test(name));
  if (told) return told[1];

  const [, before] = /^(?!(?:number|num|no) of )(.+?) (?:of|per|in) ./.exec(name) ?? [];
  const isBare = said.length === 1 && said[0].concepts.includes("name");
  const byName = holdsOfWords(before ? saidIn(before, isEnglish) : isBare ? [...within, ...said] : said);
  const byDescription = holdsOfWords(saidIn(subjectOf(description), isEnglish));
  const isKnown = said.length > 1 && said.every(({ concepts }) => concepts.length > 0);
  const isFirm = isKnown || said.some((each) => traitOf(each, "holds")) || byDescription === "text";
  return (isFirm ? (byName ?? byDescription) : (byDescription ?? byName)) ?? "text";
}
