import { on } from "node:events";
import { pipeline, Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import busboy from "busboy";
import { DocTuneError } from "@/lib/errors";
import type { SentFile } from "@/lib/server/processing/receive-files";
import { cutOff, withinLimit } from "./route";

/** A reader may stop early, as at a size limit. The stream then stays open, for whatever follows it. */
async function* chunksOf(stream: Readable): AsyncGenerator<Uint8Array> {
  try {
    yield* stream.iterator({ destroyOnReturn: false });
  } catch (error) {
    throw cutOff(error);
  }
}

/** The file, unless it has no bytes: that is how a request with no body, or a form with no file chosen, arrives. */
async function* unlessEmpty(name: string, stream: Readable): AsyncGenerator<SentFile> {
  const chunks = chunksOf(stream);
  const first = await chunks.next();
  if (first.done && name) throw new DocTuneError("invalid", "This file is empty.");
  if (first.done) return;
  async function* content() {
    try {
      yield first.value;
      yield* chunks;
    } finally {
      await chunks.return(undefined);
    }
  }
  yield { name, content: content() };
}

/** The files of a multipart form or, for any other body, the body itself, named by `?name=`. None is held in memory. */
export async function* sentFiles(request: Request): AsyncGenerator<SentFile> {
  if (!request.body) return;
  const body = Readable.fromWeb(request.body as ReadableStream);
  const type = request.headers.get("content-type") ?? "";
  if (!/^multipart\/form-data/i.test(type)) {
    const name = new URL(request.url).searchParams.get("name");
    yield* unlessEmpty(name ?? (type === "application/zip" ? "documents.zip" : ""), body);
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
      if (filename) yield { name: filename, content: chunksOf(file) };
      else yield* unlessEmpty("", file);
      file.resume();
    }
  } catch (error) {
    throw cutOff(error);
  }
}

/** The first of them, in memory. */
export async function sentFile(request: Request, megabytes: number) {
  for await (const { name, content } of sentFiles(request))
    return { name, bytes: await withinLimit(content, megabytes) };
  throw new DocTuneError("invalid", "Send the file as the body of the request, or in a form.");
}
