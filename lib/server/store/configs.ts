import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Config } from "@/lib/config/config";
import { isPaid } from "@/lib/config/models-named";
import { needsLabels } from "@/lib/config/needs-labels";
import { parseConfig } from "@/lib/config/yaml";
import { DocTuneError } from "@/lib/errors";
import { type FittedConfig, loadFitted } from "@/lib/pipeline/learned-file";
import { db } from "@/lib/server/db";
import type { Prisma } from "@/lib/server/generated/client";
import { getBytes } from "@/lib/server/storage";
import { relearn } from "./forgetting";
import type { Transaction } from "./projects";

export const configInput = z.object({ projectId: z.string(), configId: z.string() });

export async function storedConfig(projectId: string, configId: string) {
  const row = await db().config.findFirst({ where: { id: configId, projectId } });
  if (!row) throw new DocTuneError("not-found", "This config does not exist.");
  return row;
}

/** Parsing one takes some milliseconds, and a page may need dozens. */
const parsed = new LRUCache<string, Config>({
  maxSize: 2 ** 23,
  sizeCalculation: (_, yaml) => 1 + yaml.length,
  memoMethod: (yaml) => parseConfig(yaml),
});

export function pipelineOf({ number, yaml }: { number: number; yaml: string | null }): Config {
  if (yaml !== null) return structuredClone(parsed.memo(yaml));
  throw new DocTuneError(
    "invalid",
    `Config ${number} is another system's uploaded predictions, which DocTune cannot run.`,
  );
}

/**
 * A config ready to run. One that a person wrote and that learns is that only once it has been fitted and measured. One that has lost a
 * document first learns again, so whoever keeps the result keeps it by the config's `forgotten` too.
 */
export async function loadFittedConfig(projectId: string, configId: string): Promise<FittedConfig> {
  const isFitted = await db().evaluation.findFirst({ where: { configId }, select: { id: true } });
  for (;;) {
    const row = await storedConfig(projectId, configId);
    const config = pipelineOf(row);
    if (!isFitted && needsLabels(config))
      throw new DocTuneError(
        "conflict",
        `${titleOf(row)} learns from labels and has not been evaluated yet, so it cannot be run.`,
      );
    if (row.mustRelearn) {
      await relearn(configId);
      continue;
    }
    try {
      return await loadFitted(config, getBytes);
    } catch (error) {
      if ((await storedConfig(projectId, configId)).forgotten === row.forgotten) throw error;
    }
  }
}

/** A config is measured on two tuning documents at the least, each predicted without its own label. */
export const hasLabelsToMeasure = async (projectId: string): Promise<boolean> =>
  (await db().document.count({ where: { projectId, split: "eval", progress: { not: "unlabelled" } }, take: 2 })) === 2;

/** Adds the project's next version. The transaction is one from `withNumbering`. */
export async function addConfig(transaction: Transaction, data: Omit<Prisma.ConfigUncheckedCreateInput, "number">) {
  const { _max } = await transaction.config.aggregate({ where: { projectId: data.projectId }, _max: { number: true } });
  return transaction.config.create({
    data: { ...data, number: (_max.number ?? 0) + 1 },
    select: { id: true, number: true },
  });
}

export const titleOf = ({ number, name }: { number: number; name: string | null }): string =>
  name ?? `Config ${number}`;

/** Whether measuring it would cost money. */
export const costsMoney = (row: { number: number; yaml: string | null }): boolean =>
  row.yaml !== null && isPaid(pipelineOf(row));
