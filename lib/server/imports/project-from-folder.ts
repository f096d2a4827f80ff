import path from "node:path";
import type { Actor } from "@/lib/server/permissions";
import { createProject } from "@/lib/server/projects/create-project";
import { deleteProject } from "@/lib/server/projects/delete-project";
import { importFolder } from "./import-folder";

/** A new project, named after the folder unless a name is given. An import that fails leaves none behind. */
export async function projectFromFolder(actor: Actor, folder: string, { name, seed }: { name?: string; seed: number }) {
  const { id: projectId } = await createProject(actor, {
    name: name ?? path.basename(path.resolve(folder)).slice(0, 120),
  });
  try {
    return { ...(await importFolder(folder, { projectId, seed })), projectId };
  } catch (error) {
    await deleteProject(actor, { projectId });
    throw error;
  }
}
