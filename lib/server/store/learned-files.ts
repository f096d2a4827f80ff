import pLimit from "p-limit";
import type { FittedConfig } from "@/lib/pipeline/learned-file";
import { db } from "@/lib/server/db";
import { putFile } from "@/lib/server/storage";
import { holdIntact, type Loaded } from "./intact";
import { withNumbering } from "./numbering";
import type { Transaction } from "./projects";
import { holdFiles, letGoOfFiles, removeUnusedFiles } from "./unused-files";

const MINUTES_TO_BE_NAMED = 15;

/**
 * Stores what was learned from a snapshot, and then has `write` store the config that names it. Learned files quote
 * documents, so none is left behind that no config came to name. `stored` are those that need not be stored again.
 */
export async function saveFitted(
  options: { projectId: string; fitted: FittedConfig; from: Loaded; stored?: Set<string> },
  write: (transaction: Transaction) => Promise<unknown>,
): Promise<void> {
  const { projectId, fitted, from, stored = new Set() } = options;
  const fresh = [...fitted.files.values()].filter(({ hash }) => !stored.has(hash));
  const hashes = fresh.map(({ hash }) => hash);
  await pLimit(8).map(fresh, ({ bytes }) => putFile(bytes));
  await letGoOfFiles(db(), hashes, MINUTES_TO_BE_NAMED);
  try {
    await withNumbering(projectId, async (transaction) => {
      await holdIntact(transaction, from);
      await holdFiles(transaction, [...fitted.files.keys()]);
      await write(transaction);
    });
  } catch (error) {
    await removeUnusedFiles(hashes);
    throw error;
  }
  for (const hash of hashes) stored.add(hash);
}
