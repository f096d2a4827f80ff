import { clamp, range, round, sum, uniq } from "es-toolkit";
import type { Evidence, Page } from "@/lib/documents/page";
import { onceFor } from "@/lib/learning/once-for";
import type { Section } from "@/lib/schema/schema";
import { CUES, chanceOfCut, cuesBetween } from "./cues";
import { learnOpenings, type Opening, opensLikeAClass } from "./openings";
import { commonNames, sharedNames } from "./shared-names";
import { chancesOf, fitTermModel, scoresOf, type TermModel } from "./term-model";
import { type Terms, termsAtEdge, termsOf } from "./terms";

/** The chance that a new section starts at a page, and why. */
export type Cut = { page: number; chance: number; by: Evidence["by"]; reasons: string[] };

export type Packet = { pages: Page[]; sections: Section[] };

/** What single pages look like: a section's first, its last, and a page of each class. */
type PageModels = { opens: TermModel; closes: TermModel; classes: TermModel };

/** `alone` is, for each class, the share of its pages that are a section by themselves. */
type PageKnowledge = PageModels & { alone: number[]; openings: Opening[]; commonNames: string[] };

export type LearnedSplitter = PageKnowledge & { weights: number[] };

/** The cues that only labels can give, with what each says when it is above zero, and below. */
const LEARNED_CUES = [
  { prior: 2.5, says: "it looks like a first page", denies: "it looks like a later page" },
  {
    prior: 1.2,
    says: "the page before looks like a last page",
    denies: "the page before does not look like a last page",
  },
  { prior: 1.5, says: "the kind of document changes", denies: "both pages are of one kind" },
  { prior: 3, says: "documents of this kind are one page long" },
  { prior: 3, says: "it opens as a known class does", denies: "it opens as no known class does" },
  { prior: -3, says: "it names the same people and places as the pages before" },
];
const PRIORS = [...CUES, ...LEARNED_CUES].map(({ prior }) => prior);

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

function allCues(models: PageKnowledge, pages: Page[]): number[][] {
  const seen = pages.map(viewOf).map((view) => ({
    opens: clamp(scoresOf(models.opens, view.opens)[1], -1.2, 1.2),
    closes: clamp(scoresOf(models.closes, view.closes)[1], -1.2, 1.2),
    classes: chancesOf(scoresOf(models.classes, view.classes)),
  }));
  const named = sharedNames(models.commonNames, pages);
  return cuesBetween(pages).map((cues, index) => {
    const [before, after] = [seen[index], seen[index + 1]];
    // A page that could be of several classes does not speak against any of them.
    const together = Math.max(...before.classes.map((chance, label) => chance * after.classes[label]));
    const sameClass = together / (Math.max(...before.classes) * Math.max(...after.classes));
    const alone = [before, after].map(({ classes }) =>
      sum(classes.map((chance, label) => chance * models.alone[label])),
    );
    return [
      ...cues,
      after.opens,
      before.closes,
      1 - sameClass,
      Math.max(...alone),
      opensLikeAClass(models.openings, pages[index + 1]),
      named[index + 1],
    ];
  });
}

const STEPS = 400;
/** How firmly the weights are held to their priors. */
const PULL = 0.5;

/** Logistic regression, drawn toward the priors rather than toward zero. */
function fitWeights(examples: { cues: number[]; isCut: boolean }[]): number[] {
  const weights = [...PRIORS];
  const rate = 1 / (PULL + examples.length);
  for (let step = 0; step < STEPS; step++) {
    const slopes = weights.map((weight, index) => PULL * (weight - PRIORS[index]));
    for (const { cues, isCut } of examples) {
      const error = chanceOfCut(weights, cues) - Number(isCut);
      for (const [index, cue] of cues.entries()) slopes[index] += error * cue;
    }
    for (const [index, slope] of slopes.entries()) weights[index] -= rate * slope;
  }
  return weights.map((weight) => round(weight, 3));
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
        return allCues(models, pages).map((cues, index) => ({
          cues,
          isCut: sectionAt[index] !== sectionAt[index + 1],
        }));
      });
  });
  return { ...fitPageModels(packets), weights: fitWeights(examples) };
}

/** One for each page after the first. With nothing learned, the cues speak with their priors. */
export function findCuts(learned: LearnedSplitter | undefined, pages: Page[]): Cut[] {
  const weights = learned?.weights ?? PRIORS;
  const wordings: { says: string; denies?: string }[] = [...CUES, ...LEARNED_CUES];
  return (learned ? allCues(learned, pages) : cuesBetween(pages)).map((cues, index) => {
    const chance = chanceOfCut(weights, cues);
    const side = chance > 0.5 ? 1 : -1;
    const grounds = cues
      .map((cue, at) => ({ force: side * cue * weights[at], says: cue > 0 ? wordings[at].says : wordings[at].denies }))
      .filter(({ force, says }) => force > 0.5 && says)
      .sort((a, b) => b.force - a.force);
    const page = pages[index + 1].number;
    const reasons = grounds.slice(0, 3).map(({ says }) => `Page ${page}: ${says}.`);
    return { page, chance, by: learned ? "learned" : "rule", reasons };
  });
}

export function describeSplitter({ weights }: LearnedSplitter): string[] {
  const strongest = (side: number) =>
    [...CUES, ...LEARNED_CUES]
      .map(({ says }, index) => ({ says, force: side * weights[index] }))
      .filter(({ says, force }) => says && force > 1)
      .sort((a, b) => b.force - a.force)
      .slice(0, 4)
      .map(({ says }) => says)
      .join("; ");
  return [`A page starts a section when ${strongest(1)}.`, `It continues one when ${strongest(-1)}.`];
}
