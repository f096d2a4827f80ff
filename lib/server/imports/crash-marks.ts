// A fault in native code, or a machine out of memory, takes the whole worker with it. So a staged file has a mark
// beside it while it is read, and the marks that are left over say which files were in hand.
import { appendFile, rm, stat } from "node:fs/promises";
import { KeptCrashing } from "@/lib/server/queues";

const MOST_CRASHES = 3;

const markOf = (path: string) => `${path}.reading`;

export const crashCount = async (path: string): Promise<number> =>
  (await stat(markOf(path)).catch(() => undefined))?.size ?? 0;

export async function withCrashMark<Result>(path: string, read: () => Promise<Result>): Promise<Result> {
  if ((await crashCount(path)) >= MOST_CRASHES) throw new KeptCrashing();
  await appendFile(markOf(path), "x");
  return read().finally(() => rm(markOf(path), { force: true }));
}
