import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { mean } from "es-toolkit";
import { type Benchmark, documentsIn, percent, readJson } from "@/bench/benchmark";
import { THOROUGH_READING } from "@/lib/config/read-settings";
import { layOutDocument } from "@/lib/documents/layout/lay-out";
import { searchPages } from "@/lib/documents/search/search-pages";
import { hashBytes } from "@/lib/hash";

type Question = { question: string; evidence_pages: number[] };

/** The share of a question's evidence pages among the top five, averaged over the questions that have any. */
export const run: Benchmark = async function* ({ corpora, scratch }) {
  const folder = join(corpora, "mmlongbench-qa", "test");
  for (const ocr of ["none", "paddle"] as const) {
    const recalls: number[] = [];
    for (const id of await documentsIn(folder)) {
      const path = join(folder, `${id}.pdf`);
      const file = { path, hash: hashBytes(await readFile(path)) };
      const pages = await layOutDocument({ file, settings: { ...THOROUGH_READING, ocr }, cacheDir: scratch });
      const { questions } = (await readJson(join(folder, `${id}.json`))) as { questions: Question[] };
      for (const { question, evidence_pages: evidence } of questions.filter((each) => each.evidence_pages.length > 0)) {
        const top = searchPages({ pages, query: question })
          .slice(0, 5)
          .filter((hit) => hit.score > 0);
        recalls.push(mean(evidence.map((page) => Number(top.some((hit) => hit.page === page)))));
      }
    }
    yield { OCR: ocr, Questions: recalls.length, "Evidence in the top 5": percent(mean(recalls)) };
  }
};
