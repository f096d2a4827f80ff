import { chunk, difference } from "es-toolkit";
import pLimit from "p-limit";
import { z } from "zod";
import { pageList, pageWithIds, shortened } from "@/lib/assistant/describe";
import { searchEmbeddings } from "@/lib/assistant/embedding-search";
import { namedRegions } from "@/lib/assistant/open-study";
import { pagesInput, regionInput, type ToolContext } from "@/lib/assistant/task";
import type { Hit } from "@/lib/documents/search/search-pages";
import { type Content, textContent } from "@/lib/providers/model";
import { defineTool, type Tool } from "@/lib/providers/tool-loop";

const CALLS_AT_ONCE = 4;

const search = ({ study, embedder }: ToolContext) =>
  defineTool({
    name: "search",
    description:
      "Ranks the pages for a query, and shows how the best passage of each begins. Keywords should be words that the page itself would use.",
    input: z.object({
      query: z.string().min(1).max(500),
      by: z
        .enum([
          "keywords",
          ...(embedder ? (["meaning"] as const) : []),
          ...(embedder?.embedImages ? (["images"] as const) : []),
        ])
        .default("keywords"),
    }),
    async run({ query, by }) {
      const hits: Hit[] =
        embedder && by !== "keywords"
          ? await searchEmbeddings(study, embedder, query, by)
          : (await study.search(query)).filter((hit) => hit.passage);
      const lines = hits
        .slice(0, 6)
        .map(({ page, score, passage }) => `Page ${page} (${score.toFixed(2)}) ${shortened(passage?.text ?? "", 160)}`);
      return lines.join("\n") || "No page has any of those words.";
    },
  });

const selectPages = ({ study, task, consult }: ToolContext) =>
  defineTool({
    name: "select_pages",
    description:
      "Looks at small pictures of pages and names those that show something, such as a map or a signature. For what keywords cannot find.",
    input: z.object({
      showing: z.string().min(1).max(500),
      pages: pagesInput(200).optional().describe("All pages unless given."),
    }),
    async run({ showing, pages = study.allPages }) {
      const found = await pLimit(CALLS_AT_ONCE).map(chunk(pages, 16), async (some) => {
        const shown = await Promise.all(
          some.map(async (page) => [textContent(`Page ${page}:`), await study.image(page, { dpi: 45 })]),
        );
        const request = textContent(`Give the numbers of the pages that show, or may show: ${showing}`);
        return (await consult([...shown.flat(), request], z.object({ pages: z.array(z.number()) }))).pages.filter(
          (page) => some.includes(page),
        );
      });
      for (const page of difference(pages, found.flat())) task.ruledOut.add(page);
      return found.flat().length > 0 ? `Pages ${pageList(found.flat())}` : "None of them seems to.";
    },
  });

const evidenceForm = z.object({ evidence: z.array(z.object({ region: z.string(), finding: z.string() })) });

const gatherEvidence = ({ study, task, consult }: ToolContext) =>
  defineTool({
    name: "gather_evidence",
    description:
      "Has pages read in full for one question, and gives what bears on it, with the ids of the regions to cite.",
    input: z.object({
      question: z.string().min(1).max(2000).describe("Complete in itself: the reader sees nothing else."),
      pages: pagesInput(200).optional().describe("All pages unless given."),
      images: z
        .boolean()
        .default(false)
        .describe("Also show the pages' images: for charts, pictures, layout, ticks, handwriting and dense tables."),
    }),
    async run({ question, pages = study.allPages, images }) {
      const found = await pLimit(CALLS_AT_ONCE).map(chunk(await study.read(pages), images ? 4 : 10), async (some) => {
        const shown: Content[] = [];
        for (const page of some)
          shown.push(textContent(pageWithIds(page)), ...(images ? [await study.image(page.number)] : []));
        const request = `Question: ${question}\nList everything on these pages that bears on it, each as a finding with the id of its region. Quote names and figures exactly, with their units and headings. Give each instance its own entry. These may be only some of the document's pages, so report parts of an answer too. If nothing bears on it, the list is empty.`;
        const { evidence } = await consult([...shown, textContent(request)], evidenceForm);
        for (const { region, finding } of evidence)
          task.findings.set(region, [...(task.findings.get(region) ?? []), finding]);
        const ids = new Set(some.flatMap(namedRegions).map(({ id }) => id));
        return evidence.map(
          ({ region, finding }) =>
            `${ids.has(region) ? region : `(no region, page ${pageList(some.map(({ number }) => number))})`}: ${shortened(finding, 600)}`,
        );
      });
      for (const page of pages) task.read.add(page);
      return [`Read page ${pageList(pages)}.`, found.flat().join("\n") || "Nothing there bears on it."].join("\n");
    },
  });

const askFigure = ({ study, consult }: ToolContext) =>
  defineTool({
    name: "ask_figure",
    description:
      "Answers a question about one region from a close-up of it: a chart, a picture, a table or small print.",
    input: z.object({ region: regionInput, question: z.string().min(1).max(2000) }),
    async run({ region: id, question }) {
      const { page, box } = await study.region(id);
      const content = [
        await study.image(page, { box, dpi: 220 }),
        textContent(`From this part of a page alone, or saying that it does not show: ${question}`),
      ];
      return shortened((await consult(content, z.object({ answer: z.string() }))).answer, 1500);
    },
  });

export const findingTools = (context: ToolContext): Tool[] =>
  [search, selectPages, gatherEvidence, askFigure].map((tool) => tool(context));
