import { pino } from "pino";

/** One JSON object a line, on standard error. Never give it the content of a document. */
export const log = pino({ level: process.env.DOCTUNE_LOG_LEVEL ?? "warn" }, process.stderr);
