import { maxBy, uniq } from "es-toolkit";
import MiniSearch from "minisearch";
import type { PageLayout } from "@/lib/documents/region";
import { namedPages } from "./named-pages";
import { type Passage, passagesOf } from "./passages";
import { hasKindNamed } from "./region-kinds";
import { pairsOf, termsOf } from "./terms";

/** `passage` is the part of the page that matches best, where any does. */
export type Hit = { page: number; score: number; passage?: Passage };

/** What a page gains from the page beside it, as a subject runs on over the break. */
const NEIGHBOUR_SHARE = 0.15;
const KIND_GAIN = 0.5;
/** More than keywords can earn, so that a page which the query names comes first. */
const NAMED_GAIN = 2;

const PAIR_WEIGHT = 0.5;

/** A long word may be one letter off, by a slip in the query or by OCR. */
const slipsAllowed = (term: string) => (term.length >= 5 && /^\p{L}+$/u.test(term) ? 1 : false);

/** From 0 to 1, by BM25 over single terms and pairs of them. All are given as their terms. */
function scoresOf(texts: string[][], query: string[]): number[] {
  const index = new MiniSearch({ fields: ["terms", "pairs"], tokenize: (text) => text.split(" ") });
  index.addAll(texts.map((terms, id) => ({ id, terms: terms.join(" "), pairs: pairsOf(terms).join(" ") })));
  const results = index.search(uniq([...query, ...pairsOf(query)]).join(" "), {
    boost: { pairs: PAIR_WEIGHT },
    fuzzy: slipsAllowed,
  });
  const scores = texts.map(() => 0);
  for (const { id, score } of results) scores[id] = score / results[0].score;
  return scores;
}

/** Every page, the likeliest to answer first: those that the query names, then by keywords in the page and its best passage. */
export function searchPages({ pages, query }: { pages: PageLayout[]; query: string }): Hit[] {
  const passages = pages.map((page) => passagesOf(page).map((passage) => ({ passage, terms: termsOf(passage.text) })));
  const pageTerms = passages.map((own) => own.flatMap(({ terms }) => terms));
  const asked = termsOf(query);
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
  const named = namedPages(query, pages);
  const hits = pages.map(({ number }, at): Hit => {
    const beside = Math.max(own[at - 1]?.score ?? 0, own[at + 1]?.score ?? 0);
    const direct =
      own[at].score * (1 + (hasKindNamed(query, pages[at]) ? KIND_GAIN : 0)) +
      (named.includes(number) ? NAMED_GAIN : 0);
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
