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

/** As RFC 6266 has it: any name in UTF-8, after a plain one for programs that know no better. */
function attachment(name: string): string {
  const plain = name.replace(/[^\w .()-]/g, "_");
  const encoded = encodeURIComponent(name.toWellFormed()).replace(
    /['()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename="${plain}"${plain === name ? "" : `; filename*=UTF-8''${encoded}`}`;
}

export const download = ({ name, type, body }: { name: string; type: string; body: BodyInit }): Response =>
  new Response(body, { headers: { "content-type": type, "content-disposition": attachment(name) } });
