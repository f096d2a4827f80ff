import { AwsV4Signer } from "aws4fetch";
import { XMLParser } from "fast-xml-parser";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { request } from "./network";
import type { Opened } from "./settings";
import type { Destination, Offer, Source } from "./transport";
import { checkListed, isWanted } from "./wanted-files";

type Bucket = Opened<"from-bucket" | "to-bucket">;

type Call = { key?: string; query?: string; method?: string; headers?: Record<string, string>; body?: string };

const LISTING_BYTES = 10 * 2 ** 20;

async function send({ url, region, accessKeyId, secret, isPrivate }: Bucket, { key, query = "", ...call }: Call) {
  const object = key === undefined ? "" : `/${key.split("/").map(encodeURIComponent).join("/")}`;
  const address = `${url.replace(/\/$/, "")}${object}${query}`;
  const signer = new AwsV4Signer({
    ...call,
    url: address,
    service: "s3",
    region,
    accessKeyId,
    secretAccessKey: secret,
  });
  const { method, headers } = await signer.sign();
  const maxResponseSize = key === undefined ? LISTING_BYTES : undefined;
  return request(address, { method, headers: [...headers], body: call.body, isPrivate, maxResponseSize });
}

const listingSchema = z.object({
  ListBucketResult: z.object({
    Contents: z.array(z.object({ Key: z.string(), ETag: z.string() })).default([]),
    NextContinuationToken: z.string().optional(),
  }),
});

const xml = new XMLParser({
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
  isArray: (name) => name === "Contents",
});

async function listPage(bucket: Bucket, token: string | undefined) {
  const next = token ? `&continuation-token=${encodeURIComponent(token)}` : "";
  const response = await send(bucket, { query: `?list-type=2&prefix=${encodeURIComponent(bucket.prefix)}${next}` });
  const listing = listingSchema.safeParse(xml.parse(await response.text()));
  if (!listing.success) throw new DocTuneError("unavailable", `${bucket.url} does not answer as an S3 bucket does.`);
  return listing.data.ListBucketResult;
}

const offerOf = (bucket: Bucket, key: string, etag: string): Offer => ({
  version: `${key} ${etag}`,
  async fetch() {
    const { body } = await send(bucket, { key, headers: { "if-match": etag } });
    return { name: key, reference: key, content: (body ?? []) as AsyncIterable<Uint8Array> };
  },
});

/** S3 lists an object only once it is whole. */
export const bucketSource: Source<Opened<"from-bucket">> = {
  async *list(bucket) {
    let [token, listed]: [string | undefined, number] = [undefined, 0];
    do {
      const { Contents, NextContinuationToken } = await listPage(bucket, token);
      const wanted = Contents.filter(({ Key }) => isWanted(Key));
      yield wanted.map(({ Key, ETag }) => offerOf(bucket, Key, ETag));
      // Each page counts, so that a server which never ends its listing is left.
      listed += Math.max(wanted.length, 100);
      checkListed(listed);
      token = NextContinuationToken;
    } while (token);
  },
};

export const bucketDestination: Destination<Opened<"to-bucket">> = {
  async send(bucket, { data }) {
    const [key, headers] = [`${bucket.prefix}${data.id}.json`, { "content-type": "application/json" }];
    await (await send(bucket, { key, method: "PUT", headers, body: JSON.stringify(data, null, 2) })).body?.cancel();
  },
};
