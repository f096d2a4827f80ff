import { groupBy, maxBy, sumBy, uniq } from "es-toolkit";
import { z } from "zod";
import { sourceOf } from "@/lib/documents/geometry";
import type { Evidence, Page } from "@/lib/documents/page";
import { lineText } from "@/lib/documents/page-text";
import { formatCount } from "@/lib/format";
import { namingOf } from "@/lib/learning/features/names";
import type { Example, Found } from "@/lib/learning/found";
import { layerOf, type Query } from "@/lib/learning/ranker/query";
import { rank, weigh } from "@/lib/learning/ranker/rank";
import { rankerSchema } from "@/lib/learning/ranker/ranker-schema";
import { trainRanker } from "@/lib/learning/ranker/train";
import { definitionOf } from "@/lib/learning/registry/registry";
import type { ValueField } from "@/lib/schema/schema";
import type { Target } from "@/lib/schema/targets";
import type { Json } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";
import { featureOf, PRIOR, type Vote } from "./prior";
import { tickBoxesOn } from "./tick-boxes";
import { type Alias, type Ask, askSchema, votesFor } from "./votes";

const answererSchema = z.strictObject({ ask: askSchema, ranker: rankerSchema("choice") });
type Answerer = z.infer<typeof answererSchema>;

/** "Several of" has a yes-or-no answerer for each of its choices; any other field has one. */
export const choiceModelSchema = z.strictObject({
  answerers: z.array(answererSchema),
  isList: z.boolean(),
  isNumber: z.boolean(),
  examples: z.int(),
});
type ChoiceModel = z.infer<typeof choiceModelSchema>;

function queryOf(votes: Vote[]): Query {
  return {
    size: votes.length,
    layers: [layerOf(votes.length, (option, into) => into.push(...votes[option].features.map(featureOf)))],
  };
}

function learnAnswerer(ask: Ask, examples: { pages: Page[]; value: Json }[]): Answerer {
  const training = examples.map(({ pages, value }) => {
    const votes = votesFor(ask, pages);
    const right = [...votes.keys()].filter((option) => String(votes[option].value) === String(value));
    // Where the page itself gives the answer, that is what should be learned, not that such pages usually have it.
    const shown = right.filter((option) => votes[option].at && weigh(PRIOR, votes[option].features.map(featureOf)) > 0);
    return {
      query: queryOf(votes),
      answers: [shown.length > 0 ? right.filter((option) => votes[option].at) : right],
    };
  });
  const taught = training.filter(({ answers }) => answers[0].length > 0);
  return {
    ask,
    ranker:
      taught.length > 0
        ? trainRanker(taught, {
            prior: PRIOR,
            deviationOf: (feature) => definitionOf(feature, "choice").deviation ?? 1,
          })
        : PRIOR,
  };
}

const MOSTLY = 0.75;

/** Captions that are ticked in most documents with one answer, and in none with another. */
function learnAliases(examples: Example[]): Alias[] {
  const ticks = examples.flatMap(({ pages, value }) => {
    const captions = pages.flatMap(tickBoxesOn).flatMap(({ ticked, caption }) => (ticked ? lineText(caption) : []));
    return uniq(captions).map((caption) => ({ caption, choice: String(value) }));
  });
  return Object.values(groupBy(ticks, ({ caption }) => `/${foldText(caption)}`)).flatMap(([first, ...rest]) => {
    const answered = examples.filter(({ value }) => String(value) === first.choice).length;
    const isSteady =
      rest.length > 0 && rest.every(({ choice }) => choice === first.choice) && answered < examples.length;
    const isNew = ![foldText(first.choice), ""].includes(foldText(first.caption));
    return isSteady && isNew && rest.length + 1 >= MOSTLY * answered ? [first] : [];
  });
}

/** `item` is the field itself, or for "several of" the item of its list. */
export function learnChoice({
  target,
  item,
  examples,
}: {
  target: Target;
  item: ValueField;
  examples: Example[];
}): ChoiceModel {
  const naming = namingOf(target.names.slice(-1), target.field.description);
  const isList = target.field.kind === "list";
  const labelled = examples.flatMap(({ value }) => [value ?? []].flat().map(String));
  const choices = item.kind === "boolean" ? undefined : (item.choices ?? uniq(labelled));
  const has = (value: Json, member: string) => Array.isArray(value) && value.map(String).includes(member);
  const answerers = isList
    ? (choices ?? []).map((member) =>
        learnAnswerer(
          { naming, member, readsPassages: true },
          examples.map(({ pages, value }) => ({ pages, value: has(value, member) })),
        ),
      )
    : [
        learnAnswerer(
          { naming, choices, aliases: choices && learnAliases(examples), readsPassages: true },
          examples.map(({ pages, value }) => ({ pages, value: value === "" ? null : value })),
        ),
      ];
  return { answerers, isList, isNumber: item.type !== undefined, examples: examples.length };
}

const MOST_CONFIDENCE = { names: 0.9, learned: 0.995 };

/** The answer whose grounds together are likeliest, shown by the best of them. */
function answer({ ask, ranker }: Answerer, pages: Page[], by: keyof typeof MOST_CONFIDENCE) {
  const votes = votesFor(ask, pages);
  const byValue = Object.values(
    groupBy(rank(ranker, queryOf(votes)), ({ option }) => JSON.stringify(votes[option].value)),
  );
  const winners = maxBy(byValue, (ranked) => sumBy(ranked, ({ chance }) => chance)) ?? [];
  const { value, at, says } = votes[winners[0].option];
  const source = at ? sourceOf(at.page, at.boxes) : { page: null, box: null };
  const chance = sumBy(winners, (winner) => winner.chance);
  const confidence = Math.min(chance, MOST_CONFIDENCE[by]);
  return { value, evidence: { ...source, by, confidence, reasons: [says] } satisfies Evidence };
}

export function findChoice({ answerers, isList, isNumber, examples }: ChoiceModel, pages: Page[]): Found {
  const by = examples > 0 ? "learned" : "names";
  const typed = (value: Json) => (isNumber && typeof value === "string" ? Number(value) : value);
  const answers = answerers.map((answerer) => ({
    member: answerer.ask.member ?? null,
    ...answer(answerer, pages, by),
  }));
  if (!isList) return { value: typed(answers[0].value), details: { "": answers[0].evidence } };

  const members = answers.filter(({ value }) => value);
  const confidence = answers.reduce((all, { evidence }) => all * evidence.confidence, Math.sign(answers.length));
  return {
    value: members.map(({ member }) => typed(member)),
    details: {
      "": { by, confidence, page: null, box: null },
      ...Object.fromEntries(members.map(({ evidence }, index) => [`/${index}`, evidence])),
    },
  };
}

export const describeChoice = ({ examples, answerers }: ChoiceModel): string[] => [
  `Read from a tick box, from the answer's own words, from a passage, or from the document's wording, as ${formatCount(examples, "label")} showed.`,
  ...(answerers[0]?.ask.aliases ?? []).map(({ caption, choice }) => `The box “${caption}” means ${choice}.`),
];
