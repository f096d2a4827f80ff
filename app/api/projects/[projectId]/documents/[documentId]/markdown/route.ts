import { getMarkdown } from "@/lib/server/assistant/study-document";
import { download } from "@/lib/server/web/download";
import { route } from "@/lib/server/web/route";

export const GET = route<{ projectId: string; documentId: string }>(async ({ actor, params }) => {
  const body = await getMarkdown(actor, { projectId: params.projectId, document: params.documentId });
  return download({ name: "document.md", type: "text/markdown; charset=utf-8", body });
});
