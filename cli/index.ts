import { Command } from "commander";
import { messageOf } from "@/lib/errors";
import { explained } from "@/lib/server/faults";
import { version } from "@/package.json";

type Definition = () => Promise<{ define: (command: Command) => void }>;

/** Only the chosen command is loaded, so that each starts quickly. */
const COMMANDS: Record<string, [summary: string, load: Definition]> = {
  serve: ["Run the web app, a worker and, unless DATABASE_URL is set, a private Postgres", () => import("./serve")],
  worker: ["Run one more worker", () => import("./worker")],
  process: ["Send documents to a server's live config", () => import("./process")],
  backup: ["Write everything, or one project, to a ZIP", () => import("./backup")],
  restore: ["Restore a backup, or add a project from one", () => import("./restore")],
  "admin-link": ["Print a one-time link that creates an admin or resets one's password", () => import("./admin-link")],
  optimize: ["Find the best config for a folder of labelled documents", () => import("./optimize")],
  mcp: ["Serve the optimizer's tools to an outside agent, over standard input and output", () => import("./mcp")],
  extract: ["Read values from documents, by a config or by a schema alone", () => import("./extract")],
  read: ["Write the text of documents", () => import("./read")],
  search: ["Find the pages of a document that match a query", () => import("./search")],
  ask: ["Ask a question about a document", () => import("./ask")],
  doctor: ["Try what a run needs of each model that is set up", () => import("./doctor")],
  score: ["Score predictions against labels", () => import("./score")],
  sample: ["Write synthetic invoices with their labels", () => import("./sample")],
};

// A variable that is set to nothing, as compose files do, counts as not set.
for (const [name, value] of Object.entries(process.env)) if (value === "") delete process.env[name];

const program = new Command("doctune")
  .version(version)
  .description("Tunes a document extraction pipeline from labelled documents");
const chosen = process.argv[2] === "help" ? process.argv[3] : process.argv[2];

try {
  for (const [name, [summary, load]] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name === chosen) (await load()).define(command);
  }
  await program.parseAsync();
} catch (error) {
  console.error(process.env.DOCTUNE_LOG_LEVEL === "debug" ? error : `doctune: ${messageOf(explained(error) ?? error)}`);
  process.exit(1);
}
