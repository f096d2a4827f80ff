import { Fixed } from "@/lib/learning/fields/fixed-words";
import { SeenWords } from "@/lib/learning/fields/seen-values";
import { hashText } from "@/lib/learning/ranker/question";
import type { Ranker } from "@/lib/learning/ranker/rank";
import type { Reading } from "@/lib/learning/spans/candidates";
import { stemOf } from "@/lib/learning/spans/terms";
import { Block } from "./blocks";
import { Clue, clue } from "./clues";
import { Arithmetic, Range } from "./comparisons";
import { Extent, Makeup } from "./content";
import { Closing, Opening } from "./edges";
import { NAME_STEPS, NameDetail, type Naming } from "./names";

type Belief = [kind: number, value: number, weight: number];

const captioned = (words: string, weight: number) =>
  words.split(" ").map((word): Belief => [Clue.caption, hashText(stemOf(word)), weight]);

/** A value follows its caption or stands under it, and fills its phrase. */
const ANY_VALUE: Belief[] = [
  [Clue.none, 0, 3],
  ...NAME_STEPS.flatMap((_, step): Belief[] => [
    [Clue.nameLeft, step, 1.2],
    [Clue.nameAbove, step, 0.9],
  ]),
  [Clue.nameDetail, NameDetail.onlyName, 0.7],
  [Clue.nameDetail, NameDetail.otherWord, -0.3],
  [Clue.nameDetail, NameDetail.described, 0.5],
  [Clue.nameDetail, NameDetail.distant, -0.5],
  [Clue.nameDetail, NameDetail.inSentence, 1],
  [Clue.nameDetail, NameDetail.overBlock, 1.5],
  [Clue.nameDetail, NameDetail.inValue, -1],
  [Clue.opening, Opening.phrase, 1],
  [Clue.opening, Opening.glued, -0.5],
  [Clue.closing, Closing.phrase, 1],
  [Clue.closing, Closing.beforeCaption, 0.7],
  [Clue.closing, Closing.glued, -1],
  [Clue.closing, Closing.colon, -2],
  ...[1, 2, 3, 4].map((way): Belief => [Clue.closePrecedent, way, 0.5]),
  [Clue.closePrecedent, 0, 1],
];

const WORDS: Belief[] = [
  [Clue.page, 0, 0.7],
  [Clue.opening, Opening.midName, -2],
  [Clue.opening, Opening.continues, -1],
  [Clue.closing, Closing.midName, -2],
  [Clue.closing, Closing.dangling, -1.5],
  [Clue.closing, Closing.leavesTail, -3],
  [Clue.closing, Closing.legalForm, 0.5],
  [Clue.fixedText, Fixed.all, -1],
  [Clue.fixedText, Fixed.last, -1],
  [Clue.fixedText, Fixed.first, -0.5],
  [Clue.early, 0, 0.3],
  [Clue.extent, Extent.acrossGap, -1.5],
  [Clue.extent, Extent.severalLines, -1],
  [Clue.makeup, Makeup.colon, -2],
  ...["date", "number"].map((word): Belief => [Clue.lastWord, hashText(word), -2]),
  [Clue.makeup, Makeup.unpaired, -2],
  [Clue.makeup, Makeup.date, -2.5],
  [Clue.makeup, Makeup.money, -3],
  [Clue.makeup, Makeup.sentenceEnd, -1],
  [Clue.block, Block.ragged, -1],
  [Clue.block, Block.startsMidLine, -2.5],
  [Clue.block, Block.endsMidLine, -1],
  [Clue.block, Block.mixedSizes, -0.7],
  [Clue.block, Block.wideLeading, -1],
  [Clue.block, Block.opensWithoutWords, -2],
  [Clue.block, Block.closesWithoutWords, -1.5],
  [Clue.closing, Closing.wideSpace, 1],
  [Clue.fixedText, Fixed.after, 0.5],
  [Clue.seenWords, SeenWords.cutsPair, -1.5],
  [Clue.seenValue, 0, 0.5],
  [Clue.seenValue, 1, 0.5],
  [Clue.seenValue, 2, 0.5],
  [Clue.makeup, Makeup.contact, -1.5],
  [Clue.makeup, Makeup.pastLegalForm, -1.5],
  [Clue.opening, Opening.besideWords, -1],
];

const NO_LETTERS: Belief = [Clue.makeup, Makeup.noLetters, -2];

/** What the words of a field's name suggest. */
const BY_NAME: [stems: string, as: Reading["as"], beliefs: Belief[]][] = [
  [
    "vendor suppli seller mercha issuer compan",
    "text",
    [
      [Clue.early, 3, 0.7],
      [Clue.early, 4, 0.7],
      [Clue.textSize, 1, 0.7],
      [Clue.makeup, Makeup.digits, -1],
    ],
  ],
  [
    "addres street",
    "text",
    [
      [Clue.wordClass, hashText("street"), 1.5],
      [Clue.makeup, Makeup.digits, 1.5],
      [Clue.wordClass, hashText("legalForm"), -1],
    ],
  ],
  [
    "addres",
    "text",
    [
      [Clue.extent, Extent.severalLines, 1],
      [Clue.block, Block.opensWithDigits, 1.5],
      [Clue.block, Block.postcode, 1],
      [Clue.block, Block.postcodeBelow, -1.5],
      [Clue.closing, Closing.overCountry, -2],
    ],
  ],
  ["date issue", "date", [[Clue.ordinal, 0, 0.7], ...captioned("dated", 1)]],
  [
    "from start begin",
    "date",
    [
      [Clue.range, Range.start, 2],
      [Clue.range, Range.end, -1],
    ],
  ],
  [
    "to end until throug",
    "date",
    [
      [Clue.range, Range.end, 2],
      [Clue.range, Range.start, -1],
    ],
  ],
  [
    "total gross grand amount sum",
    "number",
    [
      [Clue.highest, 0, 0.7],
      [Clue.largestNamed, 0, 1.5],
      [Clue.arithmetic, Arithmetic.sum, 0.5],
      [Clue.arithmetic, Arithmetic.column, 0.5],
      [Clue.arithmetic, Arithmetic.zero, -2],
      [Clue.arithmetic, Arithmetic.difference, 1],
      [Clue.arithmetic, Arithmetic.part, -1],
      [Clue.repeats, 1, 0.5],
      ...captioned("grand payable due incl inclusive including", 0.8),
      ...captioned("sub subtotal excl excluding before discount previous qty quantity", -1.2),
      [Clue.makeup, Makeup.decimals + 2, 1.5],
    ],
  ],
];

/** What holds for most documents, before any label is seen. */
export function priorFor({ name }: Naming, { as }: Reading): Ranker {
  const beliefs = [
    ...ANY_VALUE,
    ...(as === "text" || as === "code" ? WORDS : []),
    ...(as === "text" ? [NO_LETTERS] : []),
    ...BY_NAME.flatMap(([stems, kind, list]) =>
      kind === as && stems.split(" ").some((s) => name.includes(s)) ? list : [],
    ),
  ];
  const named = new Set(name.map((stem) => clue(Clue.caption, hashText(stem))));
  const weights = new Map(beliefs.map(([kind, value, weight]) => [clue(kind, value), weight]));
  for (const feature of named) weights.delete(feature);
  return { features: [...weights.keys()], weights: [...weights.values()] };
}
