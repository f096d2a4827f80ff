import type { Command } from "commander";
import { DocTuneError } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { recordEvent } from "@/lib/server/audit-trail";
import { writeBackup } from "@/lib/server/backups/write-backup";
import { hasDatabase, withDatabase } from "@/lib/server/database/open";
import { homePath } from "@/lib/server/home";
import { systemActor } from "@/lib/server/permissions";

export function define(command: Command): void {
  command
    .argument("<file>", "the ZIP to write")
    .option("--project <name>", "only this project, without accounts, to restore into another installation")
    .action(async (file: string, { project }: { project?: string }) => {
      if (!hasDatabase()) {
        throw new DocTuneError(
          "not-found",
          `There is no DocTune data in ${homePath()}. Set DOCTUNE_HOME to where it is.`,
        );
      }
      const { files, missing } = await withDatabase(async () => {
        const written = await writeBackup(file, project);
        await recordEvent({ kind: "export", action: "Wrote a backup", actor: systemActor, input: { whole: !project } });
        return written;
      });
      console.error(`Wrote the database and ${formatCount(files, "file")} to ${file}`);
      if (missing > 0)
        throw new DocTuneError(
          "not-found",
          `The backup lacks ${formatCount(missing, "file")} that storage no longer has.`,
        );
    });
}
