import { on } from "node:events";
import { pipeline, Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import busboy from "busboy";
import type { SentFile } from "@/lib/server/processing/receive-files";
import { cutOff } from "./route";

/** A reader may stop early, as at a size limit. The stream then stays open, for whatever follows it. */
async function* chunksOf(stream: Readable): AsyncGenerator<Uint8Array> {
  try {
    yield* stream.iterator({ destroyOnReturn: false });
  } catch (error) {
    throw cutOff(error);
  }
}

/** The files of a multipart form or, for any other body, the body itself, named by `?name=`. None is held in memory. */
export async function* sentFiles(request: Request): AsyncGenerator<SentFile> {
  if (!request.body) return;
  const body = Readable.fromWeb(request.body as ReadableStream);
  const type = request.headers.get("content-type") ?? "";
  if (!/^multipart\/form-data/i.test(type)) {
    const name = new URL(request.url).searchParams.get("name");
    yield { name: name ?? (type === "application/zip" ? "documents.zip" : ""), content: chunksOf(body) };
    return;
  }
  try {
    const form = busboy({
      headers: { "content-type": type },
      preservePath: true,
      defParamCharset: "utf8",
      limits: { fields: 0 },
    });
    // A failure reaches the loop below through the form; a file that is still waiting its turn must not throw it too.
    form.on("file", (_, file) => file.on("error", () => {}));
    const files = on(form, "file", { close: ["close"] });
    pipeline(body, form, () => {});
    for await (const [, file, { filename = "" }] of files) {
      yield { name: filename, content: chunksOf(file) };
      file.resume();
    }
  } catch (error) {
    throw cutOff(error);
  }
}
