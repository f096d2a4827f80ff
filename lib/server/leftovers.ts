import { readdir, rm, stat } from "node:fs/promises";
import path from "node:path";
import { db } from "./db";
import { homePath } from "./home";

/** Longer than any upload stands still. */
const IDLE_MILLISECONDS = 6 * 3_600_000;

async function idleIn(folder: string): Promise<string[]> {
  const idle: string[] = [];
  for (const name of await readdir(folder).catch(() => [])) {
    const stats = await stat(path.join(folder, name)).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > IDLE_MILLISECONDS) idle.push(path.join(folder, name));
  }
  return idle;
}

/** Removes the half-written files and spent uploads that a crash left on this machine. They are copies of documents. */
export async function removeLeftovers(): Promise<void> {
  for (const left of [...(await idleIn(homePath("files", "incoming"))), ...(await idleIn(homePath("imports")))]) {
    const waiting = await db().import.count({
      where: { id: path.basename(left), status: { in: ["uploading", "importing"] } },
    });
    if (waiting === 0) await rm(left, { recursive: true, force: true });
  }
}
