import { maxBy } from "es-toolkit";
import { closest, distance } from "fastest-levenshtein";
import type { PageLayout } from "@/lib/documents/layout/region";
import { bm25 } from "./bm25";
import { namedPages } from "./named-pages";
import { type Passage, passagesOf } from "./passages";
import { kindMatch, subjectOf } from "./query";
import { pairsOf, termsOf } from "./terms";

/** `passage` is the part of the page that matches best, where any does. */
export type Hit = { page: number; score: number; passage?: Passage };

/** What a page gains from the page beside it, as a subject runs on over the break. */
const NEIGHBOUR_SHARE = 0.15;
const KIND_GAIN = 0.5;
/** More than keywords can earn, so that a page which the query names comes first. */
const NAMED_GAIN = 2;

/** From 0 to 1, by single terms and by pairs of them. */
function scoresOf(texts: string[][], query: string[]): number[] {
  const pairs = bm25(texts.map(pairsOf), pairsOf(query));
  const scores = bm25(texts, query).map((score, index) => score + pairs[index] / 2);
  const most = scores.reduce((a, b) => Math.max(a, b), 1e-9);
  return scores.map((score) => score / most);
}

/** A long word that the document lacks is taken for a slip, in the query or by OCR, if it has one a letter away. */
function corrected(term: string, vocabulary: string[]): string {
  if (term.length < 5 || /\d/.test(term) || vocabulary.length === 0) return term;
  const nearest = closest(term, vocabulary);
  return distance(term, nearest) <= 1 ? nearest : term;
}

/** Every page, the likeliest to answer first: those that the query names, then by keywords in the page and its best passage. */
export function searchPages({ pages, query }: { pages: PageLayout[]; query: string }): Hit[] {
  const passages = pages.map((page) => passagesOf(page).map((passage) => ({ passage, terms: termsOf(passage.text) })));
  const pageTerms = passages.map((own) => own.flatMap(({ terms }) => terms));
  const vocabulary = [...new Set(pageTerms.flat())];
  const asked = termsOf(subjectOf(query)).map((term) => corrected(term, vocabulary));
  const byPage = scoresOf(pageTerms, asked);
  const byPassage = scoresOf(
    passages.flat().map(({ terms }) => terms),
    asked,
  );
  let next = 0;
  const own = passages.map((ofPage, at) => {
    const best = maxBy(
      ofPage.map(({ passage }) => ({ passage, score: byPassage[next++] })),
      ({ score }) => score,
    );
    return { score: (byPage[at] + (best?.score ?? 0)) / 2, passage: best?.passage };
  });
  const named = namedPages(subjectOf(query), pages);
  const hits = pages.map(({ number }, at): Hit => {
    const beside = Math.max(own[at - 1]?.score ?? 0, own[at + 1]?.score ?? 0);
    const direct =
      own[at].score * (1 + KIND_GAIN * kindMatch(query, pages[at])) + (named.includes(number) ? NAMED_GAIN : 0);
    return {
      page: number,
      score: direct + NEIGHBOUR_SHARE * beside,
      passage: direct > 0 ? own[at].passage : undefined,
    };
  });
  return hits.sort((a, b) => b.score - a.score);
}

/** The best few pages that match at all, and their passages. */
export function bestHits(hits: Hit[], top: number): { pages: number[]; passages: Passage[] } {
  const best = hits.filter((hit) => hit.score > 0).slice(0, top);
  return { pages: best.map((hit) => hit.page), passages: best.flatMap((hit) => hit.passage ?? []) };
}
