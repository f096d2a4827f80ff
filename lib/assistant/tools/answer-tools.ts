import { range } from "es-toolkit";
import { z } from "zod";
import { citationOf, pageList } from "@/lib/assistant/describe";
import { transcribed } from "@/lib/assistant/model-readings";
import { pagesInput, regionInput, type ToolContext } from "@/lib/assistant/task";
import { markdownOf, regionMarkdown } from "@/lib/documents/layout/markdown";
import { DocTuneError } from "@/lib/errors";
import { defineTool, type Tool } from "@/lib/providers/tool-loop";

const notYet = (message: string) => new DocTuneError("invalid", `Not yet. ${message}`);

const span = z
  .object({ first: z.int().min(1), last: z.int().min(1) })
  .optional()
  .describe("Only when the question itself is about these pages alone.");

function requireCoverage({ study, task }: ToolContext, pages?: z.infer<typeof span>): void {
  const asked = pages ? range(pages.first, Math.min(pages.last, study.allPages.length) + 1) : study.allPages;
  const left = asked.filter((page) => !task.read.has(page) && !task.ruledOut.has(page));
  if (task.skill === "enumeration" && left.length > 0)
    throw notYet(`A count must cover every page. Use gather_evidence on page ${pageList(left)}.`);
}

const answer = (context: ToolContext) =>
  defineTool({
    name: "answer",
    description: "Ends the task with the answer, and the regions that show it.",
    input: z.object({
      text: z.string().min(1).describe("The answer itself first, briefly."),
      regions: z.array(regionInput).max(100),
      pages: span,
    }),
    async run({ text, regions, pages }) {
      const { study, task } = context;
      if (task.calls.size === 0) throw notYet("Look in the document first.");
      requireCoverage(context, pages);
      const citations = [];
      for (const id of new Set(regions)) {
        const region = await study.region(id);
        citations.push(
          citationOf(
            region.cells || !region.text
              ? { ...region, text: task.findings.get(id)?.join("; ") ?? region.text }
              : region,
          ),
        );
      }
      task.outcome = { kind: "answer", text, citations };
      return "";
    },
  });

const notAnswerable = (context: ToolContext) =>
  defineTool({
    name: "not_answerable",
    description: "Ends the task when the document does not hold the answer.",
    input: z.object({
      reason: z.string().min(1).describe("What was looked for, and what the document has instead."),
      pages: span,
    }),
    run({ reason, pages }) {
      const { task } = context;
      requireCoverage(context, pages);
      task.gaveUpAt ??= task.calls.size;
      if (task.calls.size === task.gaveUpAt)
        throw notYet("Check once more in another way: other words, other pages, or with images. Then call this again.");
      task.outcome = { kind: "not-answerable", text: `Not answerable. ${reason}`, citations: [] };
      return "";
    },
  });

const giveTranscript = ({ study, task }: ToolContext) =>
  defineTool({
    name: "give_transcript",
    description:
      "Ends the task with the best known text of some pages, or of some regions, as Markdown. With neither, of the whole document.",
    input: z.object({ pages: pagesInput(500).optional(), regions: z.array(regionInput).max(200).default([]) }),
    async run({ pages, regions: ids }) {
      const regions = [];
      for (const id of ids) regions.push(await study.region(id));
      const whole = regions.length > 0 ? [] : await study.read(pages);
      const text =
        regions.length > 0
          ? regions.map(transcribed).map(regionMarkdown).join("\n\n")
          : markdownOf(whole.map((page) => ({ ...page, regions: page.regions.map(transcribed) })));
      task.regionsByModel = [...regions, ...whole.flatMap((page) => page.regions)].filter(
        ({ reading }) => reading,
      ).length;
      task.outcome = { kind: "transcript", text, citations: regions.map(citationOf) };
      return "";
    },
  });

export const answerTools = (context: ToolContext): Tool[] =>
  [answer, notAnswerable, giveTranscript].map((tool) => tool(context));
