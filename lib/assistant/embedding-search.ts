import { range, sumBy } from "es-toolkit";
import pLimit from "p-limit";
import { passagesOf } from "@/lib/documents/search/passages";
import type { Embedder } from "@/lib/providers/model";
import type { Study } from "./open-study";

/** Well within the input of any embedding model. */
const MOST_LETTERS = 1500;

/** The whole page and three overlapping bands of it, so that a small figure has a vector that is mostly its own. */
const VIEWS = [undefined, ...range(3).map((band) => ({ x0: 0, y0: band * 0.3, x1: 1, y1: band * 0.3 + 0.4 }))];

const dot = (a: number[], b: number[]) => sumBy(a, (value, at) => value * b[at]);
const cosine = (a: number[], b: number[]) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;

async function vectorsOf(
  study: Study,
  embedder: Embedder,
  page: number,
  of: "meaning" | "images",
): Promise<number[][]> {
  if (of === "images") {
    const images = await Promise.all(VIEWS.map((box) => study.image(page, { box, dpi: 72 })));
    return (await embedder.embedImages?.(images))?.vectors ?? [];
  }
  const texts = (await study.read([page]))
    .flatMap(passagesOf)
    .map(({ text }) => text.slice(0, MOST_LETTERS).toWellFormed());
  return texts.length > 0 ? (await embedder.embed(texts)).vectors : [];
}

/** Pages by their nearest vector to the query's. A page has one for each passage, or for each view of its image. */
export async function searchEmbeddings(study: Study, embedder: Embedder, query: string, of: "meaning" | "images") {
  const [asked] = await Promise.all([embedder.embed([query]), of === "meaning" && study.read()]);
  const hits = await pLimit(8).map(study.allPages, async (page) => {
    const vectors = await study.noted(`vectors ${page} ${of} ${embedder.name}`, () =>
      vectorsOf(study, embedder, page, of),
    );
    return { page, score: Math.max(0, ...vectors.map((vector) => cosine(asked.vectors[0], vector))) };
  });
  return hits.sort((a, b) => b.score - a.score);
}
