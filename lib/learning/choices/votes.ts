import { maxBy, range, uniq, words } from "es-toolkit";
import { z } from "zod";
import { boxAround, overlapX, overlapY } from "@/lib/documents/geometry";
import type { Page, Word } from "@/lib/documents/page";
import { lineText } from "@/lib/documents/page-text";
import { termsOf } from "@/lib/learning/classes/terms";
import { type Naming, namingSchema, stemsIn } from "@/lib/learning/features/names";
import { onceFor } from "@/lib/learning/once-for";
import { foldText, readBoolean, similarity } from "@/lib/values/text";
import { passageVotes } from "./passage-votes";
import type { Ground, Vote } from "./prior";
import { type TickBox, tickBoxesOn } from "./tick-boxes";

/** A caption that stands for a choice without spelling it. */
const aliasSchema = z.strictObject({ caption: z.string(), choice: z.string() });
export type Alias = z.infer<typeof aliasSchema>;

/**
 * One question with fixed answers. `choices` is absent for yes or no. `member` is one of the choices of a
 * "several of" field, asked as yes or no.
 */
export const askSchema = z.strictObject({
  naming: namingSchema,
  choices: z.array(z.string()).optional(),
  member: z.string().optional(),
  aliases: z.array(aliasSchema).optional(),
  /** Absent from what was learned before sentences were grounds, which has no weights for them. */
  readsPassages: z.boolean().optional(),
});
export type Ask = z.infer<typeof askSchema>;

/** How much of a field's name some words must hold, to name it in part and in full. */
const NAMED = { partly: 0.45, fully: 0.9 };
/** How surely a caption must spell an answer, to be like it and to be it. */
const SPELLED = { nearly: 0.7, surely: 0.85 };
const isAlike = (a: string, b: string) =>
  a === b ||
  (Math.min(a.length, b.length) >= 3 && (a.startsWith(b) || b.startsWith(a))) ||
  (Math.min(a.length, b.length) >= 4 && (similarity(a, b) >= 0.75 || a.includes(b) || b.includes(a)));

/** The share of a field's name that stands in these words. Its description can make up for half of it. */
function namedShare({ name, description }: Naming, line: Word[]): number {
  const stems = stemsIn(lineText(line));
  const share = (wanted: string[]) =>
    wanted.filter((stem) => stems.some((other) => isAlike(stem, other))).length / (wanted.length || 1);
  return Math.min(1, share(name) + share(description) * (description.length > 1 ? 0.9 : 0.5));
}

function askedFeatures(naming: Naming, [row, ...above]: Word[][]): Ground[] {
  const onRow = namedShare(naming, row);
  const shares = above.map((line) => namedShare(naming, line));
  if (onRow >= NAMED.partly) return [onRow >= NAMED.fully ? "asked on the row" : "partly asked on the row"];
  if (/[?:]/.test(lineText(row)) || row.length > 4) return ["row asks something else"];
  // The question is the nearest line above that reads as one.
  const asks = above.findIndex((line) => /[?:]$/.test(lineText(line)));
  const best = Math.max(0, ...shares.slice(0, asks < 0 ? undefined : asks + 1));
  if (shares[0] >= NAMED.fully || shares[asks] >= NAMED.fully) return ["asked just above"];
  return best >= NAMED.partly ? [best >= NAMED.fully ? "asked above" : "partly asked above"] : [];
}

const wordFeatures = (name: "row" | "above" | "caption", line: Word[]) =>
  uniq(line.map(({ text }) => foldText(text))).map((word): Exclude<Ground, string> => [name, word]);

const surroundings = ([row = [], above = []]: Word[][]) => [
  ...wordFeatures("row", row.slice(-10)),
  ...wordFeatures("above", above.slice(0, 8)),
];

/** From 0 to 1: how surely a caption spells an answer. A box is often read as a stray letter at its start. */
function likeness(answer: string, caption: Word[]): number {
  const [wanted, printed] = [foldText(answer), foldText(lineText(caption))];
  const whole = Math.max(
    similarity(wanted, printed),
    similarity(wanted, printed.slice(1)),
    similarity(wanted, printed.slice(0, -1)),
  );
  const isPart =
    caption.some(({ text }) => foldText(text) === wanted) || (wanted.length >= 4 && printed.includes(wanted));
  return Math.max(whole, isPart ? 0.75 : 0, printed.startsWith(wanted) ? 0.7 : 0);
}

function captionFeatures(what: "the answer" | "the name", like: number, least = SPELLED.nearly): Ground[] {
  if (like >= SPELLED.surely) return [`caption is ${what}`];
  return like >= least ? [`caption is like ${what}`] : [];
}

/** A box or its tick is often read as a stray letter before the caption. */
function yesOrNo({ caption }: TickBox): boolean | null {
  const letters = words(lineText(caption)).join("");
  if (/^([\dx]?|on)$/i.test(letters)) return null;
  return readBoolean(letters) ?? (letters.length > 2 ? readBoolean(letters.slice(1)) : null);
}

/** A short caption is easily lost to OCR. Of a pair whose first box says yes, the second says no. */
function saidBy(own: TickBox): boolean | null {
  const said = yesOrNo(own);
  if (said !== null || lineText(own.caption).length > 2) return said;
  const before = tickBoxesOn(own.page).filter(
    ({ box }) =>
      (overlapY(box, own.box) > 0 && box.x0 < own.box.x0) || (overlapX(box, own.box) > 0 && box.y0 < own.box.y0),
  );
  const isInRow = before.some(({ box }) => overlapY(box, own.box) > 0);
  const partner = maxBy(
    before.filter(({ box }) => overlapY(box, own.box) > 0 === isInRow),
    ({ box }) => box.x0 + box.y0,
  );
  return partner && yesOrNo(partner) === true ? false : null;
}

function groundOf({ page, box, ticked, caption }: TickBox): Pick<Vote, "at" | "says"> {
  const printed = lineText(caption);
  return {
    at: { page, boxes: [box] },
    says: `The box ${printed ? `“${printed}”` : "here"} is ${ticked ? "ticked" : "empty"}.`,
  };
}

const placeFeature = ({ page, box }: TickBox): Exclude<Ground, string> => [
  "place",
  `${page.number} ${Math.round(box.x0 * 30)} ${Math.round(box.y0 * 50)}`,
];

const leadFeatures = (naming: Naming, lead: Word[][]) => [...askedFeatures(naming, lead), ...surroundings(lead)];

/** A ticked box speaks for each choice, and most for the one that its caption spells. */
function choiceBoxVotes({ naming, choices = [], aliases = [] }: Ask, tickBox: TickBox): Vote[] {
  const { ticked, caption, lead } = tickBox;
  if (!ticked) return [];
  const spellings = (choice: string) => [
    choice,
    ...aliases.flatMap((alias) => (alias.choice === choice ? alias.caption : [])),
  ];
  const likes = choices.map((choice) => Math.max(...spellings(choice).map((text) => likeness(text, caption))));
  const asked = leadFeatures(naming, lead);
  return choices.map((value, index) => {
    const fits = likes[index] === Math.max(...likes) ? captionFeatures("the answer", likes[index]) : [];
    const captioned: Ground[] = fits.length > 0 ? [...fits, "caption is a choice"] : ["box of no known caption"];
    const learned = [placeFeature(tickBox), ...wordFeatures("caption", caption)].map(
      ([name, text]): Ground => [name, `${text} for ${value}`],
    );
    return { ...groundOf(tickBox), value, features: ["box", ...captioned, ...asked, ...learned] };
  });
}

/** A box captioned "Yes" or "No". */
function answerBoxVote({ naming }: Ask, tickBox: TickBox, said: boolean): Vote {
  const asked = leadFeatures(naming, tickBox.lead);
  const features: Ground[] = tickBox.ticked
    ? ["box", "caption is the answer", ...asked, placeFeature(tickBox)]
    : ["box", "empty box", "caption is the answer", ...asked];
  return { ...groundOf(tickBox), value: tickBox.ticked ? said : null, features };
}

/** A box captioned with the field's own name, or with one member of a "several of". Its tick is the answer. */
function namedBoxVote({ naming, member }: Ask, tickBox: TickBox): Vote {
  const { ticked, caption, lead } = tickBox;
  const named =
    member === undefined
      ? captionFeatures("the name", namedShare(naming, caption), NAMED.partly)
      : captionFeatures("the name", likeness(member, caption));
  const isMember = member !== undefined && named.length > 0;
  const context = isMember ? askedFeatures(naming, lead).filter((feature) => feature.includes("asked")) : [];
  const features: Ground[] = ["box", ...named, ...context, placeFeature(tickBox), ...wordFeatures("caption", caption)];
  return { ...groundOf(tickBox), value: ticked, features };
}

function boxVotes(ask: Ask, tickBox: TickBox): Vote[] {
  if (ask.choices) return choiceBoxVotes(ask, tickBox);
  const said = ask.member === undefined ? saidBy(tickBox) : null;
  return [said === null ? namedBoxVote(ask, tickBox) : answerBoxVote(ask, tickBox, said)];
}

const LONGEST_ANSWER = 6;

const foldedLinesOf = onceFor(({ lines }: Page) => lines.map((line) => line.map(({ text }) => foldText(text))));

type Mention = { value: string | boolean; start: number; end: number };

function yesesAndNoesIn(line: Word[]): Mention[] {
  const mentions: Mention[] = [];
  for (let start = 0; start < line.length; start++) {
    const { text } = line[start];
    const value = readBoolean(text.replace(/[.,;]$/, ""));
    if (value !== null && !/\d|^on$|^no\.$/i.test(text)) mentions.push({ value, start, end: start + 1 });
  }
  return mentions;
}

/** Makes the function that gives the runs of a line's words that spell an answer. */
function mentionFinder({ choices, member }: Ask): (line: Word[], folded: string[]) => Mention[] {
  const wanted = new Map(
    (choices ?? (member === undefined ? [] : [member])).map((choice) => [foldText(choice), choice]),
  );
  if (wanted.size === 0) return yesesAndNoesIn;
  const beginnings = new Set(
    [...wanted.keys()].flatMap((text) => range(text.length).map((at) => text.slice(0, at + 1))),
  );
  return (_, folded) => {
    const mentions: Mention[] = [];
    for (let start = 0; start < folded.length; start++) {
      if (!beginnings.has(folded[start])) continue;
      let [text, end] = [folded[start], start + 1];
      const limit = Math.min(folded.length, start + LONGEST_ANSWER);
      while (!wanted.has(text) && end < limit) text += folded[end++];
      const value = wanted.get(text);
      if (value !== undefined) mentions.push({ value: choices ? value : true, start, end });
    }
    return mentions;
  };
}

function wordVotes(ask: Ask, page: Page): Vote[] {
  const boxes = tickBoxesOn(page);
  const captions = new Set(boxes.flatMap(({ caption }) => caption));
  const mentionsIn = mentionFinder(ask);
  return page.lines.flatMap((line, index) => {
    const mentions = mentionsIn(line, foldedLinesOf(page)[index]).filter(({ start }) => !captions.has(line[start]));
    return mentions.map(({ value, start, end }) => {
      const own = line.slice(start, end);
      const box = boxAround(own);
      const above = (page.lines[index - 1] ?? []).filter((word) => overlapX(word, box) > -0.15);
      const lead = [line.slice(Math.max(0, start - 12), start), above];
      const features: Ground[] = [
        "word",
        ask.member === undefined ? "caption is like the answer" : "word of a member",
        ...leadFeatures(ask.naming, lead),
        ...(mentions.some((other) => other.value !== value) ? (["among other answers"] as const) : []),
        ...(boxes.length > 0 ? (["on a page of boxes"] as const) : []),
      ];
      return {
        value,
        features,
        at: { page, boxes: own },
        says: `The page says “${lineText(line.slice(Math.max(0, start - 4), end))}”.`,
      };
    });
  });
}

/** An answer can also follow from the wording of the whole document, or simply be the usual one. */
function usualVotes({ choices, member }: Ask, pages: Page[]): Vote[] {
  const signs = pages
    .slice(0, 1)
    .flatMap(({ lines }) => lines.flat().flatMap(({ text }) => text.match(/\p{Sc}/gu) ?? []));
  const wording = [
    ...uniq(signs),
    ...[...termsOf(pages, { laterPages: 0, wordParts: false }).keys()].filter((term) => !term.includes(" ")),
  ];
  return (choices ?? [true, false]).map((value) => ({
    value,
    says: "No one place says so: documents worded like this one have this answer.",
    features: [
      member !== undefined && !value ? "usual, not a member" : "usual",
      ["usually", `${value}`],
      ...wording.map((term): Ground => ["wording", `${term} for ${value}`]),
    ],
  }));
}

/** Every ground for every answer. The first is for leaving the field blank. */
export function votesFor(ask: Ask, pages: Page[]): Vote[] {
  const passages = ask.readsPassages ? passageVotes(ask, pages) : [];
  // In a long text a bare "no" answers nothing, and a first page's hundreds of words would drown the one passage that does.
  const isYesOrNoInProse = passages.some(({ features }) => features[0] === "silence");
  const isCaptioned = ({ features }: Vote) =>
    !isYesOrNoInProse || features.some((each) => /^asked (?:on|just)/.test(`${each}`));
  return [
    { value: ask.member === undefined ? null : false, features: ["none"], says: "Nothing on the pages answers it." },
    ...usualVotes(ask, isYesOrNoInProse ? [] : pages),
    ...passages,
    ...pages.flatMap((page) => [
      ...tickBoxesOn(page).flatMap((box) => boxVotes(ask, box)),
      ...wordVotes(ask, page).filter(isCaptioned),
    ]),
  ];
}
