import { messageOf } from "@/lib/errors";
import type { Endpoint } from "./endpoint";
import { ModelError, type ModelFault } from "./model-error";

/** What the transports' errors have, when the server answered at all. `error` is the body, or the part of it that tells why. */
type HttpFailure = { status?: number; code?: unknown; error?: unknown; headers?: Headers };

// Servers share no codes for any of these.
const NO_QUOTA =
  /insufficient_quota|credit balance|billing_hard_limit|spend limit|API usage limits|PerDay|tokens per day/i;
// Textract answers these two with a 400.
const BAD_KEY =
  /API_KEY_INVALID|API key not valid|valid API key|(AccessDenied|UnrecognizedClient|InvalidSignature|IncompleteSignature|ExpiredToken)Exception/i;
const THROTTLED = /(Throttling|ProvisionedThroughputExceeded)Exception/;
const OVERFLOW = /context[ _](length|size|window|limit)|(prompt|input) is too long|input token count.*exceeds/i;
const UNKNOWN_MODEL =
  /model_not_found|not a valid model|invalid model|model identifier is invalid|on-demand throughput|access to the model/i;
const FILTERED = /"content_filter"|content_policy_violation|invalid_prompt|bio_policy|input was flagged/i;

function faultOf(status: number | undefined, text: string): ModelFault {
  if (status === undefined) return "down";
  if (status === 402 || NO_QUOTA.test(text)) return "no-quota";
  if (status === 404 || (status < 429 && UNKNOWN_MODEL.test(text))) return "unknown-model";
  if (status < 429 && FILTERED.test(text)) return "declined";
  if (status === 401 || status === 403 || BAD_KEY.test(text)) return "denied";
  if (status === 413 || (status !== 429 && OVERFLOW.test(text))) return "overflow";
  return status >= 500 || [408, 409, 429].includes(status) || THROTTLED.test(text) ? "down" : "refused";
}

const SENTENCES: Partial<Record<ModelFault, string>> = {
  "no-quota": "has no quota or credit left",
  denied: "did not accept the key",
  "unknown-model": "has no such model or address for this key",
  overflow: "was sent more than the model's context holds",
  refused: "refused the request",
  declined: "declined to answer",
};

/** AWS credentials are several secrets, joined by colons. */
const withoutKey = (text: string, key: string) =>
  key.split(":").reduce((rest, secret) => (secret ? rest.replaceAll(secret, "[key]") : rest), text);

const awsErrorType = (headers?: Headers) => headers?.get("x-amzn-errortype")?.split(":")[0];

const rootCause = (error: unknown): unknown => (error instanceof Error && error.cause ? rootCause(error.cause) : error);

/** An SDK's error in words that are safe to show, with the wait in milliseconds that the server asked for. */
export function explainFailure(error: unknown, { name, key }: Endpoint): { error: ModelError; wait?: number } {
  if (error instanceof ModelError) return { error };
  const { status, code, error: body, headers } = error as HttpFailure;
  const said = messageOf(rootCause(error));
  const fault = faultOf(status, `${code} ${said} ${JSON.stringify(body)}`);
  const trouble =
    status === 429 || THROTTLED.test(JSON.stringify(body))
      ? "is over its rate limit"
      : status
        ? "failed"
        : "cannot be reached";
  // A refusal of a key often quotes a part of it.
  const detail =
    fault === "denied"
      ? [`HTTP ${status}`, awsErrorType(headers)].filter(Boolean).join(", ")
      : withoutKey(said, key).slice(0, 400);
  const wait = Number(headers?.get("retry-after-ms")) || Number(headers?.get("retry-after")) * 1000 || undefined;
  return { error: new ModelError(fault, `${name} ${SENTENCES[fault] ?? trouble} (${detail}).`), wait };
}
