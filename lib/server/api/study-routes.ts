import { z } from "zod";
import { READING_KINDS } from "@/lib/assistant/model-readings";
import { SKILL_NAMES } from "@/lib/assistant/task";
import { markdownOf } from "@/lib/documents/layout/markdown";
import { LIMITS } from "@/lib/documents/limits";
import { askAboutDocument } from "@/lib/server/assistant/ask-about-document";
import { getRegions, queryInput, searchDocument } from "@/lib/server/assistant/study-document";
import { boxSchema } from "@/lib/server/store/results";
import { sentFile } from "@/lib/server/web/sent-files";
import { route } from "./route";

const passages = z.array(z.object({ page: z.int(), box: boxSchema, text: z.string() }));
const region = z.object({
  type: z.string(),
  box: boxSchema,
  text: z.string(),
  confidence: z.number(),
  cells: z.array(z.array(z.string())).optional(),
  reading: z
    .looseObject({ kind: z.enum(READING_KINDS), markdown: z.string(), model: z.string() })
    .optional()
    .describe("What a model has made of the region, where the file is one of the project's documents."),
});

const sentDocument = async (request: Request) => (await sentFile(request, LIMITS.fileBytes / 2 ** 20)).bytes;

/** They need no live config, and keep nothing of the file. */
export const STUDY_ROUTES = [
  route({
    name: "readDocument",
    method: "post",
    path: "/read",
    summary: "Get a document as Markdown, and as regions in reading order",
    query: z.object({}),
    result: z.object({ markdown: z.string(), pages: z.array(z.object({ number: z.int(), regions: z.array(region) })) }),
    async handle({ request, actor, projectId }) {
      const pages = await getRegions(actor, { projectId, document: await sentDocument(request) });
      return Response.json({ markdown: markdownOf(pages), pages });
    },
  }),
  route({
    name: "searchDocument",
    method: "post",
    path: "/search",
    summary: "Find the pages of a document that match a query",
    query: z.object({ query: queryInput, top: z.coerce.number().int().min(1).default(10) }),
    result: z.object({ pages: z.array(z.int()).describe("Best first, counted from 1."), passages }),
    handle: async ({ request, actor, projectId, query }) =>
      Response.json(await searchDocument(actor, { projectId, document: await sentDocument(request), ...query })),
  }),
  route({
    name: "askDocument",
    method: "post",
    path: "/ask",
    summary: "Ask a question about a document. With no model, the best passages come back",
    query: z.object({ query: queryInput, skill: z.enum(SKILL_NAMES).optional() }),
    result: z.object({
      kind: z.enum(["answer", "not-answerable", "fields", "transcript", "passages", "unfinished"]),
      text: z.string(),
      citations: passages,
      values: z.record(z.string(), z.string().nullable()).optional(),
      skill: z.enum(SKILL_NAMES).nullable(),
      badges: z.array(z.object({ text: z.string(), isDoubt: z.boolean() })).describe("What was done to reach it."),
      cost: z.number().nullable().describe("In US dollars. Null when the model's price is unknown."),
    }),
    async handle({ request, actor, projectId, query }) {
      const document = await sentDocument(request);
      return Response.json(await askAboutDocument(actor, { projectId, document, ...query, signal: request.signal }));
    },
  }),
];
