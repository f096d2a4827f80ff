import { z } from "zod";
import { openStudy } from "@/lib/assistant/open-study";
import { THOROUGH_READING } from "@/lib/config/read-settings";
import { markdownOf } from "@/lib/documents/layout/markdown";
import { bestHits } from "@/lib/documents/search/search-pages";
import { VIEWED_DOCUMENT } from "@/lib/server/audit-trail";
import { operation } from "@/lib/server/operation";
import { documentInput } from "@/lib/server/store/documents";
import { subjectInput, withSubject } from "./with-subject";

export const queryInput = z.string().trim().min(1, "Type a question.").max(4000);

/** The regions of one page or of all, as the document's memory has them. */
export const getRegions = operation({
  input: subjectInput.extend({ page: z.int().min(1).optional() }),
  needs: "view",
  audit: VIEWED_DOCUMENT,
  run: ({ page, ...input }) =>
    withSubject(input, async (subject) => (await openStudy(subject)).read(page ? [page] : undefined)),
});

/** The pages' own text, whatever models have made of it. */
export const getMarkdown = operation({
  input: subjectInput,
  needs: "view",
  audit: { kind: "export", action: "Downloaded a document's text" },
  run: async (input, actor) => markdownOf(await getRegions(actor, input)),
});

export const findInDocument = operation({
  input: documentInput.extend({ text: z.string().max(200) }),
  needs: "view",
  audit: VIEWED_DOCUMENT,
  run: ({ projectId, documentId, text }) =>
    withSubject({ projectId, document: documentId }, ({ file, compute }) =>
      compute.findText({ file, settings: THOROUGH_READING, text }),
    ),
});

export const searchDocument = operation({
  input: subjectInput.extend({ query: queryInput, top: z.int().min(1).default(10) }),
  needs: "view",
  audit: VIEWED_DOCUMENT,
  run: ({ query, top, ...input }) =>
    withSubject(input, async (subject) => bestHits(await (await openStudy(subject)).search(query), top)),
});
