import { median, round, sumBy, uniq } from "es-toolkit";
import { z } from "zod";
import type { ClassifySettings } from "@/lib/config/section-settings";
import type { Evidence, Page } from "@/lib/documents/page";
import { lineText } from "@/lib/documents/page-text";
import { formatPercent } from "@/lib/format";
import type { DocumentClass } from "@/lib/schema/schema";
import { chancesOf, fitTermModel, leadOf, scoresOf, sharesOf, termModelSchema, termsFor } from "./term-model";
import { isWording, phrasesIn, type Terms, termsOf, type Wording, weightFound, wordingSchema, wordsIn } from "./terms";

export type Classified = { name: string | null; evidence: Evidence };

export const classifierSchema = z.strictObject({
  /** By label. Null where the labels hold documents of no class. */
  names: z.array(z.string().nullable()),
  model: termModelSchema,
  wordings: z.array(wordingSchema),
  /** By label, the words by which a title names that class, and how far the labels bear such titles out. */
  titles: z.strictObject({ words: z.array(z.array(z.string())), trust: z.number() }),
});
export type LearnedClassifier = z.infer<typeof classifierSchema>;

const WORDING_SIZE = 200;

const spaced = (name: string) => name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");

const hintsOf = ({ name, description }: DocumentClass) => uniq([spaced(name), description ?? ""].flatMap(phrasesIn));

const quoted = (terms: string[]) =>
  terms
    .filter(isWording)
    .slice(0, 5)
    .map((term) => `“${term}”`)
    .join(", ");

function evidenceOf(pages: Page[], by: Evidence["by"], confidence: number, reason: string): Evidence {
  return { by, confidence, page: pages[0]?.number ?? null, box: null, reasons: [reason] };
}

/** The class whose name and description stand out most on the pages. A word that several classes share counts less. */
export function classifyByName(classes: DocumentClass[], pages: Page[], settings: ClassifySettings): Classified {
  const terms = termsOf(pages, settings);
  const hints = classes.map(hintsOf);
  const scores = hints.map((own) =>
    sumBy(own, (hint) => {
      const sharedBy = hints.filter((other) => other.includes(hint)).length;
      return ((terms.get(hint) ?? 0) + (terms.get(`#top ${hint}`) ?? 0)) / sharedBy / Math.sqrt(own.length);
    }),
  );
  const best = scores.indexOf(Math.max(...scores));
  if (!(scores[best] > 0))
    return { name: null, evidence: evidenceOf(pages, "names", 0, "No class's name stands here.") };
  const reason = `The pages say ${quoted(hints[best].filter((hint) => terms.has(hint)))}.`;
  return { name: classes[best].name, evidence: evidenceOf(pages, "names", 0.7 * chancesOf(scores)[best], reason) };
}

/** The words of a class's name that no other class's has. */
function titleWords(name: string | null, names: (string | null)[]): string[] {
  const others = names.flatMap((other) => (other === name ? [] : wordsIn(spaced(other ?? ""))));
  return wordsIn(spaced(name ?? "")).filter((word) => !others.includes(word));
}

const TITLE_LINES = 12;

/** The one class, if just one, whose name makes up much of a line near the top of the first page. */
function titledAs(titles: string[][], [page]: Page[]): number[] {
  const lines = (page?.lines ?? []).slice(0, TITLE_LINES).map((line) => wordsIn(lineText(line)));
  const isTitle = (words: string[]) =>
    lines.some((line) => line.length <= words.length + 6 && words.every((word) => line.includes(word)));
  const labels = [...titles.keys()].filter((label) => titles[label].length > 0 && isTitle(titles[label]));
  return labels.length === 1 ? labels : [];
}

export type ClassTraining = {
  classes: DocumentClass[];
  settings: ClassifySettings;
  examples: { pages: Page[]; name: string | null }[];
};

export function learnClassifier(options: ClassTraining): LearnedClassifier {
  const names = uniq(options.examples.map(({ name }) => name)).sort();
  const examples = options.examples.map(({ pages, name }) => ({
    terms: termsOf(pages, options.settings),
    label: names.indexOf(name),
  }));
  const shares = [...sharesOf(examples, names.length)].filter(([term]) => isWording(term));
  const wordings = names.map((_, label): Wording => {
    const terms = shares
      .map(([term, row]): [string, number] => [term, round(Math.max(0, leadOf(row, label)) ** 2, 3)])
      .sort((a, b) => b[1] - a[1])
      .slice(0, WORDING_SIZE);
    const own = examples.filter((example) => example.label === label);
    // A document has more of a wording that it helped to make than a new one will, the more so in a small class.
    const discount = own.length / (own.length + 2);
    return { terms, usual: discount * median(own.map((example) => weightFound(terms, example.terms))) };
  });
  const words = names.map((name) => titleWords(name, names));
  const titled = options.examples.flatMap(({ pages }, index) =>
    titledAs(words, pages).map((label) => label === examples[index].label),
  );
  const trust = Math.max(0, (2 * titled.filter(Boolean).length - titled.length + 1) / (titled.length + 2));
  return {
    names,
    wordings,
    titles: { words, trust },
    model: fitTermModel(examples, names.length, new Set(options.classes.flatMap(hintsOf))),
  };
}

/** From 0 to 1. A class can come in several forms, so a document made of known phrases is familiar too. */
function familiarity({ model, wordings }: LearnedClassifier, label: number, terms: Terms): number {
  const { terms: wording, usual } = wordings[label];
  const phrases = [...terms].filter(([term, weight]) => weight === 1 && isWording(term) && term.includes(" "));
  const known = phrases.filter(([term]) => Object.hasOwn(model.terms, term)).length / (phrases.length || 1);
  return Math.min(1, Math.max(usual > 0 ? weightFound(wording, terms) / usual : 1, known ** 2));
}

export function applyClassifier(learned: LearnedClassifier, pages: Page[], settings: ClassifySettings): Classified {
  const terms = termsOf(pages, settings);
  const titled = titledAs(learned.titles.words, pages);
  const chances = chancesOf(
    scoresOf(learned.model, terms).map((score, label) => score + (titled.includes(label) ? learned.titles.trust : 0)),
  );
  const best = chances.indexOf(Math.max(...chances));
  const name = learned.names[best];
  const familiar = familiarity(learned, best, terms);
  if (name !== null && familiar < settings.noneBelow) {
    const reason = `It is nearest to ${name}, but has only ${formatPercent(familiar)} of that class's usual wording.`;
    return { name: null, evidence: evidenceOf(pages, "learned", 1 - familiar / settings.noneBelow / 2, reason) };
  }
  const telling = quoted(termsFor(learned.model, terms, best));
  const reason = telling ? `The pages say ${telling}.` : "The pages look like others of this class.";
  return { name, evidence: evidenceOf(pages, "learned", chances[best] * Math.sqrt(familiar), reason) };
}

export function describeClassifier({ names, wordings }: LearnedClassifier): string[] {
  return names.map(
    (name, label) =>
      `${name ?? "None of these"}: ${quoted(wordings[label].terms.map(([term]) => term)) || "by its look"}`,
  );
}
