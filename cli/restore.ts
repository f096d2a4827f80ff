import type { Command } from "commander";
import { restoreBackup } from "@/lib/server/backups/restore-backup";

export function define(command: Command): void {
  command.argument("<file>", "a ZIP from doctune backup").action(async (file: string) => {
    const { projectId } = await restoreBackup(file);
    console.error(
      projectId ? "Added the project. An admin can now invite its members." : "Restored. Everyone signs in again.",
    );
  });
}
