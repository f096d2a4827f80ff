import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import type { Transaction } from "./projects";

/** The newest approval or rollback, which says what is live. */
export const liveApproval = (projectId: string, client: Transaction = db()) =>
  client.approval.findFirst({ where: { projectId }, orderBy: { number: "desc" }, include: { config: true } });

export async function requireLiveConfig(projectId: string) {
  const config = (await liveApproval(projectId))?.config;
  if (!config)
    throw new DocTuneError("conflict", "This project has no live config. An admin has to approve one first.");
  return config;
}

/** A decision is about the live config that its maker saw, so it fails if another has been made since. */
export async function approvalAsSeen(transaction: Transaction, projectId: string, seen: number) {
  const live = await liveApproval(projectId, transaction);
  if ((live?.number ?? 0) === seen) return live;
  throw new DocTuneError("conflict", "The live config has changed since you opened this. Look at it again.");
}
