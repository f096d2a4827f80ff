import { clamp, range, round, sum, sumBy, uniq } from "es-toolkit";
import { z } from "zod";
import type { Evidence, Page } from "@/lib/documents/page";
import { onceFor } from "@/lib/learning/once-for";
import type { Definition } from "@/lib/learning/registry/definition";
import type { SplitFeature } from "@/lib/learning/registry/registry";
import { SPLIT_FEATURES } from "@/lib/learning/registry/split-features";
import type { Section } from "@/lib/schema/schema";
import { learnOpenings, openingSchema, opensLikeAClass } from "./openings";
import { chanceOfCut, entriesOf, pagePairFeatures, type SplitVector } from "./page-pairs";
import { PRIOR } from "./prior";
import { commonNames, sharedNames } from "./shared-names";
import { chancesOf, fitTermModel, scoresOf, termModelSchema } from "./term-model";
import { type Terms, termsAtEdge, termsOf } from "./terms";

/** The chance that a new section starts at a page, and why. */
export type Cut = { page: number; chance: number; by: Evidence["by"]; reasons: string[] };

export type Packet = { pages: Page[]; sections: Section[] };

export const splitterSchema = z.strictObject({
  /** What single pages look like: a section's first, its last, and a page of each class. */
  opens: termModelSchema,
  closes: termModelSchema,
  classes: termModelSchema,
  /** For each class, the share of its pages that are a section by themselves. */
  alone: z.array(z.number()),
  openings: z.array(openingSchema),
  commonNames: z.array(z.string()),
  weights: z.partialRecord(z.enum(Object.keys(SPLIT_FEATURES) as SplitFeature[]), z.number()),
});
type LearnedSplitter = z.infer<typeof splitterSchema>;
type PageKnowledge = Omit<LearnedSplitter, "weights">;
type PageModels = Pick<LearnedSplitter, "opens" | "closes" | "classes">;

type View = Record<keyof PageModels, Terms>;

const viewOf = onceFor(
  (page: Page): View => ({
    opens: termsAtEdge(page, "top"),
    closes: termsAtEdge(page, "bottom"),
    classes: termsOf([page], { laterPages: 0, wordParts: false }),
  }),
);

function fitPageModels(packets: Packet[]): PageKnowledge {
  const pages = packets.flatMap(({ pages, sections }) =>
    pages.flatMap((page) => {
      const section = sections.find((section) => section.pages.includes(page.number));
      return section ? [{ page, view: viewOf(page), section }] : [];
    }),
  );
  const names = uniq(pages.map(({ section }) => section.class));
  const fit = (model: keyof PageModels, labels: number, labelOf: (page: (typeof pages)[number]) => number) =>
    fitTermModel(
      pages.map((page) => ({ terms: page.view[model], label: labelOf(page) })),
      labels,
    );
  const sectionsOf = (name: Section["class"]) =>
    uniq(pages.map(({ section }) => section))
      .filter((section) => section.class === name)
      .map((section) => pages.flatMap((own) => (own.section === section ? [own.page] : [])));
  return {
    // Where a section may be of no class, any page may open one.
    openings: names.includes(null) ? [] : learnOpenings(names.map(sectionsOf)),
    commonNames: commonNames(names.flatMap(sectionsOf)),
    alone: names.map((name) => {
      const own = pages.filter(({ section }) => section.class === name);
      return own.filter(({ section }) => section.pages.length === 1).length / (own.length + 1);
    }),
    opens: fit("opens", 2, ({ page, section }) => Number(page.number === Math.min(...section.pages))),
    closes: fit("closes", 2, ({ page, section }) => Number(page.number === Math.max(...section.pages))),
    classes: fit("classes", names.length, ({ section }) => names.indexOf(section.class)),
  };
}

function allFeatures(models: PageKnowledge, pages: Page[]): SplitVector[] {
  const seen = pages.map(viewOf).map((view) => ({
    opens: clamp(scoresOf(models.opens, view.opens)[1], -1.2, 1.2),
    closes: clamp(scoresOf(models.closes, view.closes)[1], -1.2, 1.2),
    classes: chancesOf(scoresOf(models.classes, view.classes)),
  }));
  const named = sharedNames(models.commonNames, pages);
  return pagePairFeatures(pages).map((features, index) => {
    const [before, after] = [seen[index], seen[index + 1]];
    // A page that could be of several classes does not speak against any of them.
    const together = Math.max(...before.classes.map((chance, label) => chance * after.classes[label]));
    const sameClass = together / (Math.max(...before.classes) * Math.max(...after.classes));
    const alone = [before, after].map(({ classes }) =>
      sum(classes.map((chance, label) => chance * models.alone[label])),
    );
    return {
      ...features,
      looksFirst: after.opens,
      afterLooksLast: before.closes,
      classChanges: 1 - sameClass,
      singlePageClass: Math.max(...alone),
      opensAsClass: opensLikeAClass(models.openings, pages[index + 1]),
      sharedNames: named[index + 1],
    };
  });
}

const STEPS = 400;
/** How firmly the weights are held to their priors. */
const PULL = 0.5;

/** Logistic regression, drawn toward the priors rather than toward zero. */
function fitWeights(examples: { features: SplitVector; isCut: boolean }[]): SplitVector {
  const names = entriesOf(PRIOR).map(([name]) => name);
  const rows = examples.map(({ features, isCut }) => ({ values: names.map((name) => features[name] ?? 0), isCut }));
  const weights = names.map((name) => PRIOR[name]);
  const rate = 1 / (PULL + examples.length);
  for (let step = 0; step < STEPS; step++) {
    const slopes = weights.map((weight, index) => PULL * (weight - PRIOR[names[index]]));
    for (const { values, isCut } of rows) {
      const error = 1 / (1 + Math.exp(-sumBy(values, (value, index) => value * weights[index]))) - Number(isCut);
      for (const [index, value] of values.entries()) slopes[index] += error * value;
    }
    for (const [index, slope] of slopes.entries()) weights[index] -= rate * slope;
  }
  return Object.fromEntries(names.map((name, index) => [name, round(weights[index], 3)]));
}

const INNER_FOLDS = 4;

export function learnSplitter(packets: Packet[]): LearnedSplitter {
  // The page models are sure of the pages that they learned from, so their say is weighed on pages that they did not.
  const folds = Math.min(INNER_FOLDS, packets.length);
  const examples = range(folds < 2 ? 0 : folds).flatMap((fold) => {
    const models = fitPageModels(packets.filter((_, index) => index % folds !== fold));
    return packets
      .filter((_, index) => index % folds === fold)
      .flatMap(({ pages, sections }) => {
        const sectionAt = pages.map((page) => sections.findIndex((section) => section.pages.includes(page.number)));
        return allFeatures(models, pages).map((features, index) => ({
          features,
          isCut: sectionAt[index] !== sectionAt[index + 1],
        }));
      });
  });
  return { ...fitPageModels(packets), weights: fitWeights(examples) };
}

/** The features that pull hardest toward a cut (`side` 1) or away from it (-1), in words. */
function strongest(forces: SplitVector, side: number, least: number, values: SplitVector = {}): string[] {
  return entriesOf(forces)
    .filter(([, force]) => side * force > least)
    .sort((a, b) => side * (b[1] - a[1]))
    .flatMap(([name]) => {
      const { says, denies }: Definition = SPLIT_FEATURES[name];
      return ((values[name] ?? 1) > 0 ? says : denies) ?? [];
    });
}

/** One for each page after the first. With nothing learned, the features speak with their priors. */
export function findCuts(learned: LearnedSplitter | undefined, pages: Page[]): Cut[] {
  const weights = learned?.weights ?? PRIOR;
  return (learned ? allFeatures(learned, pages) : pagePairFeatures(pages)).map((features, index) => {
    const chance = chanceOfCut(weights, features);
    const forces = Object.fromEntries(entriesOf(features).map(([name, value]) => [name, value * (weights[name] ?? 0)]));
    const page = pages[index + 1].number;
    const reasons = strongest(forces, chance > 0.5 ? 1 : -1, 0.5, features)
      .slice(0, 3)
      .map((says) => `Page ${page}: ${says}.`);
    return { page, chance, by: learned ? "learned" : "rule", reasons };
  });
}

export function describeSplitter({ weights }: LearnedSplitter): string[] {
  const [starts, continues] = [1, -1].map((side) => strongest(weights, side, 1).slice(0, 4).join("; "));
  return [`A page starts a section when ${starts}.`, `It continues one when ${continues}.`];
}
