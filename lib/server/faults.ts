import { existsSync, statfsSync } from "node:fs";
import { DocTuneError } from "@/lib/errors";
import { homePath } from "./home";

/** The codes and messages of an error and of all that caused it. Prisma keeps the driver's error under `meta`. */
function traceOf(error: unknown, depth = 0): string {
  if (typeof error !== "object" || error === null || depth > 5) return "";
  const { code, originalCode, message, cause, meta } = error as Record<string, string> & {
    meta?: { driverAdapterError?: unknown };
  };
  const own = `[${code}] [${originalCode}] ${message?.trim().split("\n").at(-1)}`;
  return [own, traceOf(cause, depth + 1), traceOf(meta?.driverAdapterError, depth + 1)].join("\n");
}

const DISK_FULL = /\[(ENOSPC|EDQUOT|53100)\]/;
const NULL_CHARACTER = /\[(22021|22P05)\]/;
const OUTAGE = /\[(ECONNREFUSED|ECONNRESET|EPIPE|57P0[123]|P1001|P1017)\]|Connection terminated|is not queryable/;

/** Whether the database or the queue went away, which says nothing about the work that met it. */
export const isOutage = (error: unknown): boolean => OUTAGE.test(traceOf(error));

/** A Postgres that has no room may also refuse connections, or stop, without saying why. So the disk itself is asked. */
export function isDiskFull(error: unknown): boolean {
  if (DISK_FULL.test(traceOf(error))) return true;
  if (!existsSync(homePath())) return false;
  const { blocks, bavail, bsize } = statfsSync(homePath());
  return blocks > 0 && bavail * bsize < 2 ** 20;
}

/** The error in words for people, if it is ours or one that the machine is known to cause. */
export function explained(cause: unknown): DocTuneError | undefined {
  if (cause instanceof DocTuneError) return cause;
  const trace = traceOf(cause);
  if (isDiskFull(cause)) {
    return new DocTuneError("unavailable", "The disk is full, so this was not saved. Free some space and try again.", {
      cause,
    });
  }
  if (NULL_CHARACTER.test(trace))
    return new DocTuneError("invalid", "Text cannot contain a null character.", { cause });
  if (OUTAGE.test(trace)) {
    return new DocTuneError("unavailable", "The database cannot be reached just now. Try again in a moment.", {
      cause,
    });
  }
  return undefined;
}

/** What anyone may be told of a failure. Others' messages name paths and queries, and are for the log alone. */
export const forPeople = (cause: unknown): DocTuneError =>
  explained(cause) ??
  new DocTuneError("unavailable", "Something went wrong on the server. Its log has the cause.", { cause });
