import { openAsBlob } from "node:fs";
import { AwsClient } from "aws4fetch";
import { DocTuneError } from "@/lib/errors";

export const hasBucket = (): boolean => Boolean(process.env.DOCTUNE_S3_URL);

async function send(method: string, hash: string, body?: Blob): Promise<Response> {
  const { DOCTUNE_S3_URL = "", AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN, AWS_REGION } = process.env;
  if (!AWS_ACCESS_KEY_ID || !AWS_SECRET_ACCESS_KEY) {
    throw new DocTuneError("unavailable", "DOCTUNE_S3_URL needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.");
  }
  const client = new AwsClient({
    accessKeyId: AWS_ACCESS_KEY_ID,
    secretAccessKey: AWS_SECRET_ACCESS_KEY,
    sessionToken: AWS_SESSION_TOKEN,
    region: AWS_REGION,
    service: "s3",
    retries: 3,
  });
  const response = await client
    .fetch(`${DOCTUNE_S3_URL.replace(/\/$/, "")}/${hash}`, { method, body })
    .catch((cause) => {
      throw new DocTuneError("unavailable", "The file storage in DOCTUNE_S3_URL cannot be reached.", { cause });
    });
  if (response.ok || (response.status === 404 && method !== "PUT")) return response;
  const cause = await response.text();
  throw new DocTuneError("unavailable", `The file storage in DOCTUNE_S3_URL answered ${response.status}.`, { cause });
}

/** S3-compatible storage, shared by machines that share no disk. Each object is named by its hash. */
export const bucket = {
  async put(hash: string, path: string): Promise<void> {
    await (await send("PUT", hash, await openAsBlob(path))).body?.cancel();
  },
  async get(hash: string): Promise<AsyncIterable<Uint8Array> | undefined> {
    const { ok, body } = await send("GET", hash);
    if (ok) return (body ?? []) as AsyncIterable<Uint8Array>;
    await body?.cancel();
  },
  async remove(hash: string): Promise<void> {
    await (await send("DELETE", hash)).body?.cancel();
  },
};
