import { getPageImage } from "@/lib/server/documents/get-page-image";
import { route } from "@/lib/server/web/route";

export const GET = route<{ projectId: string; documentId: string; page: string }>(
  async ({ request, actor, params }) => {
    const width = new URL(request.url).searchParams.get("width") ?? undefined;
    const { bytes, mediaType } = await getPageImage(actor, { ...params, width });
    return new Response(bytes as Uint8Array<ArrayBuffer>, {
      headers: { "content-type": mediaType, "cache-control": "private, max-age=3600" },
    });
  },
);
