import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { endpointSchema } from "@/lib/providers/endpoint";
import { AWS_SECRET, isSignedFor } from "./providers/aws-signature";

/** The lines on a picture, or the name of an exception. With `sideways`, they run down its right edge. */
type Answer = { lines: string[]; sideways?: boolean } | string;

function blocksOf({ lines, sideways }: Exclude<Answer, string>) {
  const words = lines.flatMap((line, row) =>
    [...line.matchAll(/\S+/g)].map(({ 0: Text, index }) => {
      const [left, right, top] = [0.06 + index / 100, 0.06 + (index + Text.length) / 100, 0.03 + row * 0.015];
      const corners = [
        [left, top],
        [right, top],
        [right, top + 0.011],
        [left, top + 0.011],
      ];
      const Polygon = corners.map(([x, y]) => (sideways ? { X: 1 - y, Y: x } : { X: x, Y: y }));
      const [xs, ys] = [Polygon.map(({ X }) => X), Polygon.map(({ Y }) => Y)];
      const [Left, Top] = [Math.min(...xs), Math.min(...ys)];
      const BoundingBox = { Left, Top, Width: Math.max(...xs) - Left, Height: Math.max(...ys) - Top };
      return { BlockType: "WORD", Text, Confidence: 99, Geometry: { BoundingBox, Polygon } };
    }),
  );
  return [{ BlockType: "PAGE" }, ...lines.map((Text) => ({ BlockType: "LINE", Text })), ...words];
}

/** Textract's DetectDocumentText on 127.0.0.1, for one test. It checks the signature, the target and the size. */
export async function startTextract(answer: (image: Buffer) => Answer | Promise<Answer>) {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const image = Buffer.from(JSON.parse(body).Document.Bytes, "base64");
    const faults = {
      InvalidSignatureException: !isSignedFor("textract", request, body),
      UnknownOperationException: request.headers["x-amz-target"] !== "Textract.DetectDocumentText",
      DocumentTooLargeException: image.length > 5e6,
    };
    const read = Object.keys(faults).find((name) => faults[name]) ?? (await answer(image));
    response.writeHead(typeof read === "string" ? 400 : 200, { "content-type": "application/x-amz-json-1.1" });
    response.end(
      JSON.stringify(typeof read === "string" ? { __type: read, Message: "No." } : { Blocks: blocksOf(read) }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { ...endpointSchema.parse({ name: "Textract", transport: "textract", url }), key: `AKID:${AWS_SECRET}` };
}
