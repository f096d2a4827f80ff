import { z } from "zod";
import { pageOutline, shortened } from "@/lib/assistant/describe";
import { type ModelReading, READING_KINDS, transcribed } from "@/lib/assistant/model-readings";
import { pagesInput, regionInput, type ToolContext } from "@/lib/assistant/task";
import { heightOf, widthOf } from "@/lib/documents/geometry";
import { regionMarkdown } from "@/lib/documents/layout/markdown";
import { DocTuneError } from "@/lib/errors";
import { hashValue } from "@/lib/hash";
import { textContent } from "@/lib/providers/model";
import { defineTool, type Tool } from "@/lib/providers/tool-loop";

const CLOSE_DPI = 200;

const PARSERS: Record<ModelReading["kind"], string> = {
  text: "Transcribe this text exactly, as Markdown.",
  table: "Transcribe this table exactly, as a Markdown table. Repeat a merged cell in each place that it covers.",
  formula: "Transcribe this formula as LaTeX between $$ and $$.",
  chart:
    "Give this chart's title, then its data as a Markdown table. Mark a value that you estimate from an axis with ~.",
  figure: "Say in a few sentences what this picture shows, with any words that are in it.",
};

const fraction = z.number().min(-1).max(2);

const readPages = ({ study }: ToolContext) =>
  defineTool({
    name: "read_pages",
    description:
      "Reads pages (by OCR where needed) and lists their regions in reading order, with each one's type and first words.",
    input: z.object({ pages: pagesInput(10) }),
    run: async ({ pages }) => (await study.read(pages)).map(pageOutline).join("\n\n"),
  });

const rereadRegion = ({ study, task }: ToolContext) =>
  defineTool({
    name: "reread_region",
    description:
      "Runs OCR again on one region alone: zoomed, rotated or cropped anew. It changes nothing until choose_reading picks it.",
    input: z.object({
      region: regionInput,
      zoom: z.number().min(1).max(4).default(2),
      rotate: z.literal([0, 90, 180, 270]).default(0).describe("Degrees clockwise."),
      crop: z
        .object({ x0: fraction, y0: fraction, x1: fraction, y1: fraction })
        .default({ x0: 0, y0: 0, x1: 1, y1: 1 })
        .describe("As fractions of the region. Go below 0 or above 1 to take in text that was cut off."),
    }),
    async run({ region: id, zoom, rotate, crop }) {
      const { page, box: whole, cells } = await study.region(id);
      if (cells) throw new DocTuneError("invalid", "OCR alone would lose this table's cells. Use parse_regions.");
      const [{ turn }] = await study.read([page]);
      const [x, y] = [
        (share: number) => whole.x0 + share * widthOf(whole),
        (share: number) => whole.y0 + share * heightOf(whole),
      ];
      const look = {
        box: { x0: x(crop.x0), y0: y(crop.y0), x1: x(crop.x1), y1: y(crop.y1) },
        zoom,
        rotate: rotate + Math.round(turn / 90) * 90,
      };
      const reading = await study.noted(`ocr ${page} ${hashValue(look)}`, () => study.ocr(page, look));
      task.readings.set(id, [...(task.readings.get(id) ?? []), { by: `zoom ${zoom}, rotate ${rotate}`, ...reading }]);
      return `Confidence ${reading.confidence}: ${shortened(reading.text, 200) || "no text"}`;
    },
  });

const chooseReading = ({ study, task, consult, modelName: model }: ToolContext) =>
  defineTool({
    name: "choose_reading",
    description:
      "Inspects a region's present text and its new readings against its image, keeps the best, and says whether that one is right.",
    input: z.object({ region: regionInput }),
    async run({ region: id }) {
      const region = await study.region(id);
      const readings = [
        { by: "the present one", text: regionMarkdown(transcribed(region)), confidence: region.confidence },
        ...(task.readings.get(id) ?? []),
      ];
      const listed = readings.map(({ text }, at) => `<reading number="${at + 1}">\n${text}\n</reading>`).join("\n");
      const { best, flawless } = await consult(
        [
          await study.image(region.page, { box: region.box, dpi: CLOSE_DPI }),
          textContent(
            `${listed}\nGive the number of the reading that is closest to the image as best, and whether it is flawless.`,
          ),
        ],
        z.object({ best: z.number(), flawless: z.boolean() }),
      );
      const chosen = readings[best - 1];
      if (!chosen) throw new DocTuneError("invalid", "The inspection chose none of the readings. Use parse_regions.");
      const { page, box } = region;
      if (best > 1)
        await study.addReading({
          page,
          box,
          kind: "text",
          markdown: regionMarkdown({ ...region, text: chosen.text.replaceAll("\n", " ") }),
          model,
        });
      return `Kept ${chosen.by}. ${flawless ? "It is right." : "It still has mistakes: parse_regions can transcribe it from the image."}`;
    },
  });

const parseRegions = ({ study, consult, modelName: model }: ToolContext) =>
  defineTool({
    name: "parse_regions",
    description:
      "Transcribes regions from their images, each with the parser named, and remembers the results beside their own text. figure describes a picture.",
    input: z.object({
      regions: z
        .array(z.object({ region: regionInput, as: z.enum(READING_KINDS) }))
        .min(1)
        .max(20),
    }),
    async run({ regions }) {
      const parsed = [];
      for (const { region: id, as } of regions) parsed.push({ region: await study.region(id), as });
      const lines = parsed.map(async ({ region: { id, page, box, reading }, as: kind }) => {
        if (reading?.kind === kind) return `${id}: ${shortened(reading.markdown, 120)}`;
        const { markdown } = await consult(
          [await study.image(page, { box, dpi: CLOSE_DPI }), textContent(PARSERS[kind])],
          z.object({ markdown: z.string() }),
        );
        if (!markdown.trim()) return `${id}: nothing could be read, so it stays as it was`;
        await study.addReading({ page, box, kind, markdown, model });
        return `${id}: ${shortened(markdown, 120)}`;
      });
      return (await Promise.all(lines)).join("\n");
    },
  });

export const readingTools = (context: ToolContext): Tool[] =>
  [readPages, rereadRegion, chooseReading, parseRegions].map((tool) => tool(context));
