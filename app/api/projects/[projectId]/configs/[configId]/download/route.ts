import { Readable } from "node:stream";
import { ZipFile } from "yazl";
import { exportConfig } from "@/lib/server/configs/export-config";
import { route } from "@/lib/server/web/route";

export const GET = route<{ projectId: string; configId: string }>(async ({ actor, params }) => {
  const { number, files } = await exportConfig(actor, params);
  const zip = new ZipFile();
  for (const { path, bytes } of files) zip.addBuffer(Buffer.from(bytes), path);
  zip.end();
  return new Response(Readable.toWeb(zip.outputStream as Readable) as ReadableStream, {
    headers: {
      "content-type": "application/zip",
      "content-disposition": `attachment; filename="config-${number}.zip"`,
    },
  });
});
