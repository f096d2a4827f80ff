import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Benchmark, needed } from "@/bench/benchmark";
import { type Annotation, meanOf, tableScores } from "@/bench/parsing-scores";
import { documentFile } from "@/cli/each-document";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { layOutPages } from "@/lib/documents/layout/lay-out";
import { markdownOf } from "@/lib/documents/layout/markdown";

/** A label file has one row a line, `|` between cells, and a blank line between tables. */
const annotationsOf = (label: string): Annotation[] =>
  label
    .trim()
    .split("\n\n")
    .map((table) => ({
      category_type: "table",
      order: null,
      html: table.replaceAll("|", "</td>").replaceAll("\n", "</tr>"),
    }));

/** Table F1 on pages of `mmlongbench-qa`. The labels' folder holds one folder a split, of `<document>-<page>.txt`. */
export const run: Benchmark = async function* (context) {
  const labels = needed(context, "tables");
  const rowOf = (name: string, pages: number[][]) => ({
    Split: name,
    Pages: pages.length,
    Tables: pages.flat().length,
    "Table F1": meanOf(pages.flat()),
  });
  const all: number[][] = [];
  for (const split of ["development", "unseen"]) {
    const pages: number[][] = [];
    for (const name of await readdir(join(labels, split))) {
      const [id, page] = name.split(/[-.]/);
      const layout = await layOutPages({
        file: await documentFile(join(context.corpora, "mmlongbench-qa", "test", `${id}.pdf`)),
        settings: readSettingsSchema.parse({}),
        pages: [Number(page)],
      });
      pages.push(tableScores(annotationsOf(await readFile(join(labels, split, name), "utf8")), markdownOf(layout)));
    }
    all.push(...pages);
    yield rowOf(split, pages);
  }
  yield rowOf("all", all);
};
