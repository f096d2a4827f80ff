import { AwsV4Signer } from "aws4fetch";
import type { Endpoint } from "@/lib/providers/endpoint";
import { ModelError } from "@/lib/providers/model-error";
import { objectIn } from "@/lib/providers/object-in";
import { patientFetch } from "./transport";

type AwsRequest = {
  service: string;
  path: string;
  headers?: Record<string, string>;
  body: object;
  signal: AbortSignal;
};

const REGION_IN_HOST = /\.([a-z]{2,4}(?:-[a-z]+)+-\d+)\./;

/** The key is a bearer token, or an access key as `ID:SECRET[:SESSION_TOKEN]`. Credentials are sought nowhere else. */
async function authorized(
  endpoint: Endpoint,
  service: string,
  request: { url: string; headers: object; body: string },
) {
  if (!endpoint.key) throw new ModelError("denied", `${endpoint.name} has no key.`);
  const [accessKeyId, secretAccessKey, sessionToken] = endpoint.key.split(":");
  if (!secretAccessKey) return { ...request.headers, authorization: `Bearer ${endpoint.key}` };
  const region = REGION_IN_HOST.exec(new URL(endpoint.url).hostname)?.[1] ?? (process.env.AWS_REGION || "us-east-1");
  const credentials = { accessKeyId, secretAccessKey, sessionToken };
  const signer = new AwsV4Signer({ ...request, headers: { ...request.headers }, ...credentials, service, region });
  return Object.fromEntries((await signer.sign()).headers);
}

/** Posts JSON to an AWS service, once. What it throws has the fields of an SDK's error. */
export async function postToAws<Result>(
  endpoint: Endpoint,
  { service, path, signal, ...given }: AwsRequest,
): Promise<Result> {
  const url = `${endpoint.url.replace(/\/+$/, "")}${path}`;
  const body = JSON.stringify(given.body);
  const unsigned = { "content-type": "application/json", ...given.headers };
  const headers = await authorized(endpoint, service, { url, headers: unsigned, body });
  const response = await patientFetch(url, { method: "POST", headers, body, signal });
  if (response.ok) return (await response.json()) as Result;
  const text = await response.text();
  const error = objectIn(text);
  const failure = new Error(`${response.status} ${error?.message ?? error?.Message ?? text}`);
  throw Object.assign(failure, { status: response.status, headers: response.headers, error });
}
