import { DOCUMENT_EXTENSION, fileNameOf } from "@/lib/exchange/file-names";
import { getDocument } from "@/lib/server/assistant/get-document";
import { getMarkdown } from "@/lib/server/assistant/study-document";
import { download } from "@/lib/server/http/download";
import { route } from "@/lib/server/web/route";

export const GET = route<{ projectId: string; documentId: string }>(async ({ actor, params }) => {
  const stem = fileNameOf((await getDocument(actor, params)).name).replace(DOCUMENT_EXTENSION, "");
  const body = await getMarkdown(actor, { projectId: params.projectId, document: params.documentId });
  return download({ name: `${stem}.md`, type: "text/markdown; charset=utf-8", body });
});
