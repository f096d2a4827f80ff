import { clamp, median, round, sumBy } from "es-toolkit";
import { z } from "zod";
import type { Page } from "@/lib/documents/page";
import { lineText } from "@/lib/documents/page-text";
import { onceFor } from "@/lib/learning/once-for";
import { countsIn, phrasesIn, type Terms, type Wording, weightFound, wordingSchema } from "./terms";

/** How the first pages of one class are worded: in their top lines, and as a whole. */
export const openingSchema = z.strictObject({ top: wordingSchema, whole: wordingSchema });
type Opening = z.infer<typeof openingSchema>;

const TOP_LINES = 12;
const MOST_TERMS = 300;
/** So many first pages of a class are enough to tell how alike they are. */
const MOST_TRIED = 12;
/** First pages of a known class have more than this share of its usual opening, and other pages less. */
const FAMILIAR = 0.4;

const termsIn = (lines: Page["lines"]): Terms =>
  new Map(lines.flatMap((line) => phrasesIn(lineText(line))).map((phrase) => [phrase, 1]));

const viewOf = onceFor(({ lines }: Page) => ({ top: termsIn(lines.slice(0, TOP_LINES)), whole: termsIn(lines) }));

function shareInLaterPages(sections: Terms[][]): (term: string) => number {
  const later = sections.flatMap((pages) => pages.slice(1));
  const counts = countsIn(later);
  return (term) => (counts.get(term) ?? 0) / (later.length || 1);
}

/** The terms that several of these first pages share, weighed by how much rarer they are on later pages. */
function sharedTerms(firsts: Terms[], shareInLater: (term: string) => number): Wording["terms"] {
  return [...countsIn(firsts)]
    .filter(([, count]) => count > 1)
    .map(([term, count]): [string, number] => {
      const lead = Math.max(0, count / firsts.length - shareInLater(term));
      return [term, round(lead ** 2, 3)];
    })
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_TERMS);
}

const totalWeight = (terms: Wording["terms"]) => sumBy(terms, ([, weight]) => weight);

function learnWordings(classes: Page[][][], part: keyof Opening): Wording[] {
  const seen = classes.map((sections) => sections.map((pages) => pages.map((page) => viewOf(page)[part])));
  const inAnyClass = shareInLaterPages(seen.flat());
  return seen.map((sections) => {
    const inThisClass = shareInLaterPages(sections);
    const shareInLater = (term: string) => Math.max(inAnyClass(term), inThisClass(term));
    const firsts = sections.map(([first]) => first);
    const sharesWhenLeftOut = firsts.slice(0, MOST_TRIED).map((first, index) => {
      const terms = sharedTerms(firsts.toSpliced(index, 1), shareInLater);
      return weightFound(terms, first) / (totalWeight(terms) || 1);
    });
    const terms = sharedTerms(firsts, shareInLater);
    return { terms, usual: totalWeight(terms) * Math.max(0.3, median(sharesWhenLeftOut)) };
  });
}

/** From the pages of each section of each class. A class whose first pages share nothing has no opening. */
export function learnOpenings(classes: Page[][][]): Opening[] {
  const wholes = learnWordings(classes, "whole");
  return learnWordings(classes, "top").flatMap((top, index) => {
    const whole = wholes[index];
    return top.usual > 0 && whole.usual > 0 ? [{ top, whole }] : [];
  });
}

/** Above zero where a page opens as some class does. Below where it opens as none does, as an attachment would. */
export function opensLikeAClass(openings: Opening[], page: Page): number {
  if (openings.length === 0) return 0;
  const shareOf = (opening: Opening, part: keyof Opening) =>
    weightFound(opening[part].terms, viewOf(page)[part]) / opening[part].usual;
  const share = Math.max(...openings.map((opening) => Math.sqrt(shareOf(opening, "top") * shareOf(opening, "whole"))));
  return clamp(Math.log2(share / FAMILIAR), -1.5, 1);
}
