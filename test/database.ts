import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll } from "vitest";
import { ensureCode } from "@/bin/build.js";
import { openDatabase } from "@/lib/server/database/open";
import { db } from "@/lib/server/db";
import type { Role } from "@/lib/server/generated/enums";
import type { Actor } from "@/lib/server/permissions";

/** Gives the calling test file a home folder and a real Postgres of its own, with the thread pool built. */
export function useDatabase(): void {
  let home: string;
  let close: () => Promise<void>;
  beforeAll(async () => {
    home = await mkdtemp(path.join(tmpdir(), "doctune-test-"));
    process.env.DOCTUNE_HOME = home;
    await ensureCode();
    close = await openDatabase();
  });
  afterAll(async () => {
    await close();
    await rm(home, { recursive: true, force: true });
  });
}

/** A new person: an admin of the installation, a member of one project, or neither. */
export async function createActor(
  as: { isAdmin?: boolean; projectId?: string; role?: Role } = {},
): Promise<Actor & { userId: string }> {
  const { isAdmin = false, projectId, role = "admin" } = as;
  const id = randomUUID();
  const memberships = { create: projectId ? [{ projectId, role }] : [] };
  await db().user.create({ data: { id, name: `Test ${role}`, email: `${id}@example.com`, isAdmin, memberships } });
  return { userId: id, isAdmin };
}
