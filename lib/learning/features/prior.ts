import { hashText } from "@/lib/learning/ranker/query";
import type { Ranker } from "@/lib/learning/ranker/rank";
import { type FieldFeature, fieldFeature } from "@/lib/learning/registry/registry";
import type { CandidateType } from "@/lib/learning/spans/candidates";
import { stemOf } from "@/lib/learning/spans/terms";
import { type Concept, conceptsOf } from "./lexicon";
import { NAME_STEPS, type Naming } from "./names";

type PriorWeight = [name: FieldFeature, weight: number, value?: number];

const captioned = (words: string, weight: number) =>
  words.split(" ").map((word): PriorWeight => ["caption", weight, hashText(stemOf(word))]);

/** A value follows its caption or stands under it, and fills its phrase. */
const ANY_VALUE: PriorWeight[] = [
  ["none", 3],
  ...NAME_STEPS.flatMap((_, step): PriorWeight[] => [
    ["nameLeft", 1.2, step],
    ["nameAbove", 0.9, step],
  ]),
  ["nameDetail.onlyName", 0.7],
  ["nameDetail.otherWord", -0.3],
  ["nameDetail.described", 0.5],
  ["nameDetail.distant", -0.5],
  ["nameDetail.inSentence", 1],
  ["nameDetail.overBlock", 1.5],
  ["nameDetail.inValue", -1],
  ["opening.phrase", 1],
  ["opening.glued", -0.5],
  ["closing.phrase", 1],
  ["closing.beforeCaption", 0.7],
  ["closing.glued", -1],
  ["closing.colon", -2],
  ["closePrecedent.blank", 1],
  ["closePrecedent.caption", 0.5],
  ["closePrecedent.above", 0.5],
  ["closePrecedent.spot", 0.5],
  ["closePrecedent.whole", 0.5],
];

const WORDS: PriorWeight[] = [
  ["page", 0.7, 0],
  ["opening.midName", -2],
  ["opening.continues", -1],
  ["closing.midName", -2],
  ["closing.dangling", -1.5],
  ["closing.leavesTail", -3],
  ["closing.legalForm", 0.5],
  ["fixedText.all", -1],
  ["fixedText.last", -1],
  ["fixedText.first", -0.5],
  ["early", 0.3, 0],
  ["extent.acrossGap", -1.5],
  ["extent.severalLines", -1],
  ["makeup.colon", -2],
  ...["date", "number"].map((word): PriorWeight => ["lastWord", -2, hashText(word)]),
  ["makeup.unpaired", -2],
  ["makeup.date", -2.5],
  ["makeup.money", -3],
  ["makeup.sentenceEnd", -1],
  ["block.ragged", -1],
  ["block.startsMidLine", -2.5],
  ["block.endsMidLine", -1],
  ["block.mixedSizes", -0.7],
  ["block.wideLeading", -1],
  ["block.opensWithoutWords", -2],
  ["block.closesWithoutWords", -1.5],
  ["closing.wideSpace", 1],
  ["fixedText.after", 0.5],
  ["seenWords.cutsPair", -1.5],
  ["seenValue", 0.5, 0],
  ["seenValue", 0.5, 1],
  ["seenValue", 0.5, 2],
  ["makeup.contact", -1.5],
  ["makeup.pastLegalForm", -1.5],
  ["opening.besideWords", -1],
];

const NO_LETTERS: PriorWeight = ["makeup.noLetters", -2];

/** What the words of a field's name suggest. */
const BY_CONCEPT: [concepts: Concept[], as: CandidateType["as"], prior: PriorWeight[]][] = [
  [
    ["vendor"],
    "text",
    [
      ["early", 0.7, 3],
      ["early", 0.7, 4],
      ["textSize", 0.7, 1],
      ["makeup.digits", -1],
    ],
  ],
  [
    ["address", "street"],
    "text",
    [
      ["wordClass", 1.5, hashText("street")],
      ["makeup.digits", 1.5],
      ["wordClass", -1, hashText("legalForm")],
    ],
  ],
  [
    ["address"],
    "text",
    [
      ["extent.severalLines", 1],
      ["block.opensWithDigits", 1.5],
      ["block.postcode", 1],
      ["block.postcodeBelow", -1.5],
      ["closing.overCountry", -2],
    ],
  ],
  [["date", "issue"], "date", [["ordinal", 0.7, 0], ...captioned("dated", 1)]],
  [
    ["start"],
    "date",
    [
      ["range.start", 2],
      ["range.end", -1],
    ],
  ],
  [
    ["end"],
    "date",
    [
      ["range.end", 2],
      ["range.start", -1],
    ],
  ],
  [
    ["total"],
    "number",
    [
      ["highest", 0.7, 0],
      ["largestNamed", 1.5],
      ["arithmetic.sum", 0.5],
      ["arithmetic.column", 0.5],
      ["arithmetic.zero", -2],
      ["arithmetic.difference", 1],
      ["arithmetic.part", -1],
      ["repeats", 0.5, 1],
      ...captioned("grand payable due incl inclusive including", 0.8),
      ...captioned("sub subtotal excl excluding before discount previous qty quantity", -1.2),
      ["makeup.decimals", 1.5, 2],
    ],
  ],
];

/** What holds for most documents, before any label is seen. */
export function priorFor({ name }: Naming, { as }: CandidateType): Ranker {
  const prior = [
    ...ANY_VALUE,
    ...(as === "text" || as === "code" ? WORDS : []),
    ...(as === "text" ? [NO_LETTERS] : []),
    ...BY_CONCEPT.flatMap(([concepts, kind, list]) =>
      kind === as && conceptsOf(name).some((concept) => concepts.includes(concept)) ? list : [],
    ),
  ];
  const named = new Set(name.map((stem) => fieldFeature("caption", hashText(stem))));
  const weights = new Map(prior.map(([feature, weight, value]) => [fieldFeature(feature, value), weight]));
  for (const feature of named) weights.delete(feature);
  return { features: [...weights.keys()], weights: [...weights.values()] };
}
