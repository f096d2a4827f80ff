import { pick } from "es-toolkit";
import pino from "pino";

// Libraries hang whole connections and requests on their errors.
const err = (error: Error) =>
  error instanceof Error ? pick(pino.stdSerializers.err(error), ["type", "code", "message", "stack"]) : error;

/** One JSON object a line, on standard error. Never give it the content of a document. */
export const log = pino({ level: process.env.DOCTUNE_LOG_LEVEL || "warn", serializers: { err } }, process.stderr);
