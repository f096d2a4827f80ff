import { Readable } from "node:stream";
import { ZipFile } from "yazl";

/** Bytes in memory, or a file that is read only when its turn comes. */
export type ZipEntry = { path: string } & ({ bytes: Uint8Array } | { file: string });

export function zipOf(entries: ZipEntry[]): ReadableStream {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  zip.on("error", (error) => output.destroy(error));
  for (const entry of entries) {
    if ("bytes" in entry) zip.addBuffer(Buffer.from(entry.bytes), entry.path);
    else zip.addFile(entry.file, entry.path, { compress: false, mode: 0o644 });
  }
  zip.end();
  return Readable.toWeb(output) as ReadableStream;
}

/** `name` goes into a header as it is, so it is never a user's text. */
export const download = ({ name, type, body }: { name: string; type: string; body: BodyInit }): Response =>
  new Response(body, { headers: { "content-type": type, "content-disposition": `attachment; filename="${name}"` } });
