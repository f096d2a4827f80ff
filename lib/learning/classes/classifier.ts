import { median, sumBy, uniq } from "es-toolkit";
import type { ClassifySettings } from "@/lib/config/section-settings";
import type { Evidence, Page } from "@/lib/documents/page";
import { formatPercent } from "@/lib/format";
import type { DocumentClass } from "@/lib/schema/schema";
import { chancesOf, fitTermModel, leadOf, scoresOf, sharesOf, type TermModel, termsFor } from "./term-model";
import { isWording, phrasesIn, type Terms, termsOf } from "./terms";

export type Classified = { name: string | null; evidence: Evidence };

/** The terms that mark a class, each with its weight, and how much of that weight one of its documents usually has. */
type Wording = { terms: [string, number][]; usual: number };

export type LearnedClassifier = {
  /** By label. Null where the labels hold documents of no class. */
  names: (string | null)[];
  model: TermModel;
  wordings: Wording[];
};

const WORDING_SIZE = 200;

const hintsOf = ({ name, description }: DocumentClass) =>
  uniq([name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2"), description ?? ""].flatMap(phrasesIn));

const quoted = (terms: string[]) =>
  terms
    .filter(isWording)
    .slice(0, 5)
    .map((term) => `“${term}”`)
    .join(", ");

const weightFound = (wording: Wording["terms"], terms: Terms) =>
  sumBy(wording, ([term, weight]) => (terms.has(term) ? weight : 0));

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

export function learnClassifier(options: {
  classes: DocumentClass[];
  settings: ClassifySettings;
  examples: { pages: Page[]; name: string | null }[];
}): LearnedClassifier {
  const names = uniq(options.examples.map(({ name }) => name)).sort();
  const examples = options.examples.map(({ pages, name }) => ({
    terms: termsOf(pages, options.settings),
    label: names.indexOf(name),
  }));
  const shares = [...sharesOf(examples, names.length)].filter(([term]) => isWording(term));
  const wordings = names.map((_, label): Wording => {
    const terms = shares
      .map(([term, row]): [string, number] => [term, Number((Math.max(0, leadOf(row, label)) ** 2).toFixed(3))])
      .sort((a, b) => b[1] - a[1])
      .slice(0, WORDING_SIZE);
    const own = examples.filter((example) => example.label === label);
    // A document has more of a wording that it helped to make than a new one will, the more so in a small class.
    const discount = own.length / (own.length + 2);
    return { terms, usual: discount * median(own.map((example) => weightFound(terms, example.terms))) };
  });
  return { names, wordings, model: fitTermModel(examples, names.length, new Set(options.classes.flatMap(hintsOf))) };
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
  const chances = chancesOf(scoresOf(learned.model, terms));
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
