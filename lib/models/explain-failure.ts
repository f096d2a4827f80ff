import { messageOf } from "@/lib/errors";
import type { Endpoint } from "./endpoint";
import { ModelError, type ModelFault } from "./model-error";

/** What both SDKs' errors have, when the server answered at all. */
type HttpFailure = { status?: number; code?: unknown; headers?: Headers };

const NO_QUOTA = /insufficient_quota|credit balance|billing_hard_limit|spend limit|API usage limits/i;
/** Servers share no code for this. */
const OVERFLOW = /context[ _](length|size|window|limit)|(prompt|input) is too long|input token count.*exceeds/i;

function faultOf(status: number | undefined, text: string): ModelFault {
  if (status === undefined) return "down";
  if (status === 402 || NO_QUOTA.test(text)) return "no-quota";
  if (status === 401 || status === 403) return "denied";
  if (status === 413 || (status !== 429 && OVERFLOW.test(text))) return "overflow";
  return status >= 500 || [408, 409, 429].includes(status) ? "down" : "refused";
}

const SENTENCES: Partial<Record<ModelFault, string>> = {
  "no-quota": "has no quota or credit left",
  denied: "did not accept the key",
  overflow: "was sent more than the model's context holds",
  refused: "refused the request",
};

const rootCause = (error: unknown): unknown => (error instanceof Error && error.cause ? rootCause(error.cause) : error);

/** An SDK's error in words that are safe to show, with the wait in milliseconds that the server asked for. */
export function explainFailure(error: unknown, { name, key }: Endpoint): { error: ModelError; wait?: number } {
  if (error instanceof ModelError) return { error };
  const { status, code, headers } = error as HttpFailure;
  const said = messageOf(rootCause(error));
  const fault = faultOf(status, `${code} ${said}`);
  const trouble = status === 429 ? "is over its rate limit" : status ? "failed" : "cannot be reached";
  // A refusal of a key often quotes a part of it.
  const detail = fault === "denied" ? `HTTP ${status}` : (key ? said.replaceAll(key, "[key]") : said).slice(0, 400);
  const wait = Number(headers?.get("retry-after-ms")) || Number(headers?.get("retry-after")) * 1000 || undefined;
  return { error: new ModelError(fault, `${name} ${SENTENCES[fault] ?? trouble} (${detail}).`), wait };
}
