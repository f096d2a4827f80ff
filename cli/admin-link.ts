import type { Command } from "commander";
import { createLink } from "@/lib/server/accounts/links";
import { withDatabase } from "@/lib/server/database/open";

export function define(command: Command): void {
  command.action(async () => {
    console.log(await withDatabase(() => createLink({ purpose: "admin" })));
    console.error(
      "This link works once. It creates an admin or, given an existing email, sets that account's password.",
    );
  });
}
