import { z } from "zod";
import { citationOf, pageWithIds } from "@/lib/assistant/describe";
import { namedRegions } from "@/lib/assistant/open-study";
import { settle, VERDICTS } from "@/lib/assistant/settle";
import { pagesInput, type ToolContext } from "@/lib/assistant/task";
import { DocTuneError } from "@/lib/errors";
import { type Content, textContent } from "@/lib/providers/model";
import { defineTool, type Tool } from "@/lib/providers/tool-loop";
import { foldText } from "@/lib/values/text";

const valuesForm = z.object({
  values: z.array(z.object({ number: z.number(), value: z.string().nullable(), region: z.string().nullable() })),
});

const extractFields = ({ study, task, consult }: ToolContext) =>
  defineTool({
    name: "extract_fields",
    description:
      "Reads fields twice, from the pages' images and from their text, and settles any conflict against the images.",
    input: z.object({
      fields: z
        .array(z.object({ name: z.string().min(1).max(200), meaning: z.string().max(500).optional() }))
        .min(1)
        .max(50),
      pages: pagesInput(6),
    }),
    async run({ fields, pages }) {
      const layouts = await study.read(pages);
      const labels = fields.map(({ name, meaning }) => (meaning ? `${name} (${meaning})` : name));
      const listed = labels.map((label, at) => `${at + 1}. ${label}`).join("\n");
      const readFrom = async (shown: Content[], where = "") => {
        const request = `Give each field's number and its value, copied as printed, or null if these pages do not give it.${where}\n${listed}`;
        const { values } = await consult([...shown, textContent(request)], valuesForm);
        return fields.map((_, at) => values.find(({ number }) => number === at + 1));
      };
      const images = (dpi: number) => Promise.all(pages.map((page) => study.image(page, { dpi })));
      const [seen, read] = await Promise.all([
        images(130).then((shown) => readFrom(shown)),
        readFrom(
          layouts.map((page) => textContent(pageWithIds(page))),
          " Give the id of its region too.",
        ),
      ]);
      const readings = labels.map((name, at) => ({
        name,
        image: seen[at]?.value ?? null,
        text: read[at]?.value ?? null,
      }));
      const verdicts = await settle(consult, readings, () => images(180));
      for (const page of pages) task.read.add(page);
      const regions = layouts.flatMap(namedRegions);
      const lines = fields.map(({ name }, at) => {
        const value = readings[at][verdicts[at] === "image" ? "image" : "text"];
        const region =
          value &&
          (regions.find(({ id }) => id === read[at]?.region) ??
            regions.find(({ text }) => foldText(text).includes(foldText(value))));
        if (value !== null || !task.fields.has(name))
          task.fields.set(name, {
            value,
            verdict: verdicts[at],
            citation: region ? { ...citationOf(region), text: `${name}: ${value}` } : undefined,
          });
        return `${name}: ${JSON.stringify(value)}. ${VERDICTS[verdicts[at]]}`;
      });
      return lines.join("\n");
    },
  });

const giveFields = ({ task }: ToolContext) =>
  defineTool({
    name: "give_fields",
    description: "Ends the task with the values that extract_fields settled on.",
    input: z.object({}),
    run() {
      const fields = [...task.fields];
      if (fields.length === 0)
        throw new DocTuneError("invalid", "No field has been read yet. Use extract_fields first.");
      task.outcome = {
        kind: "fields",
        text: fields
          .map(
            ([name, { value, verdict }]) =>
              `${name}: ${value ?? "not given"}${verdict === "unsettled" ? " (the two readings differ: check it)" : ""}`,
          )
          .join("\n"),
        values: Object.fromEntries(fields.map(([name, { value }]) => [name, value])),
        citations: fields.flatMap(([, { citation }]) => citation ?? []),
      };
      return "";
    },
  });

export const fieldTools = (context: ToolContext): Tool[] => [extractFields(context), giveFields(context)];
