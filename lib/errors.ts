export type ErrorCode =
  | "invalid"
  | "unreadable"
  | "too-large"
  | "too-many"
  | "not-found"
  | "signed-out"
  | "forbidden"
  | "conflict"
  | "unavailable";

/** A failure whose message is written for the person who meets it. Detail for the logs goes in `cause`. */
export class DocTuneError extends Error {
  override readonly name = "DocTuneError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** For `catch`: a `DocTuneError` gives this value instead, and any other error is thrown on. */
export const fallBackTo =
  <Value>(value: Value) =>
  (error: unknown): Value => {
    if (error instanceof DocTuneError) return value;
    throw error;
  };

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
