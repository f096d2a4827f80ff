import { DocTuneError, type ErrorCode } from "@/lib/errors";

const CODES = {
  "not-set-up": "invalid",
  "spend-limit": "conflict",
  // These would fail every call until a person acts or the server is back.
  "no-quota": "unavailable",
  denied: "unavailable",
  down: "unavailable",
  "unknown-model": "unavailable",
  // These are faults of one request.
  overflow: "too-large",
  timeout: "unreadable",
  /** The server did not accept the request. */
  refused: "unreadable",
  /** The model, or a filter before it, would not answer. */
  declined: "unreadable",
  "bad-answer": "unreadable",
} satisfies Record<string, ErrorCode>;

export type ModelFault = keyof typeof CODES;

/** It never carries the SDK's error, whose text or headers may quote a key. */
export class ModelError extends DocTuneError {
  constructor(
    readonly fault: ModelFault,
    message: string,
    /** Present when the answer was paid for, though it is of no use. */
    readonly effort?: { cost: number | null; milliseconds: number },
  ) {
    super(CODES[fault], message);
  }
}

export const isFault = (error: unknown, ...faults: ModelFault[]): error is ModelError =>
  error instanceof ModelError && faults.includes(error.fault);

/** Nothing is wrong with the work itself: it can go on once there is quota, a good key, the model or its server again. */
export const callsForPause = (error: unknown): error is ModelError =>
  isFault(error, "no-quota", "denied", "down", "unknown-model");

export const HOW_TO_ADD_A_MODEL =
  "An admin can add one on the Models page, or set OPENAI_API_KEY, OPENAI_BASE_URL or ANTHROPIC_API_KEY.";
