import { createHmac } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { hashBytes } from "@/lib/hash";

export const AWS_SECRET = "secret/access+key0123456789";

const hmac = (key: string | Buffer, text: string) => createHmac("sha256", key).update(text).digest();

/** Checks a Signature Version 4 from AWS's description of it, apart from the library that makes it. */
export function isSignedFor(service: string, { url = "", headers }: IncomingMessage, body: string): boolean {
  const [, scope, names, signature] =
    /Credential=[^/]+\/(\S+), SignedHeaders=(\S+), Signature=(\w+)/.exec(headers.authorization ?? "") ?? [];
  if (!scope?.endsWith(`/${service}/aws4_request`)) return false;
  const path = url.split("/").map(encodeURIComponent).join("/");
  const signed = names.split(";").map((name) => `${name}:${headers[name]}\n`);
  const request = ["POST", path, "", signed.join(""), names, hashBytes(body)].join("\n");
  const key = scope.split("/").reduce<string | Buffer>(hmac, `AWS4${AWS_SECRET}`);
  return (
    hmac(key, ["AWS4-HMAC-SHA256", headers["x-amz-date"], scope, hashBytes(request)].join("\n")).toString("hex") ===
    signature
  );
}
