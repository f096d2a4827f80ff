import type { Command } from "commander";
import { DocTuneError, messageOf } from "@/lib/errors";
import { checkEndpoint, type Trial } from "@/lib/providers/check-endpoint";
import type { Endpoint } from "@/lib/providers/endpoint";
import { endpointsFromEnvironment } from "@/lib/providers/from-environment";
import { HOW_TO_ADD_A_MODEL } from "@/lib/providers/model-error";
import { hasDatabase, withDatabase } from "@/lib/server/database/open";
import { allEndpoints } from "@/lib/server/store/endpoints";

const linesOf = ({ name, checks }: Trial) => [
  `  ${name}`,
  ...checks.map((check) => `    ${check.outcome.padEnd(9)}${check.name}: ${check.message}`),
];

/** An endpoint with nothing to try has failed, and the others are still tried. */
const trialsOf = (endpoint: Endpoint): Promise<Trial[]> =>
  checkEndpoint(endpoint).catch((error) => {
    const message = messageOf(error);
    return [{ name: endpoint.name, works: false, message, checks: [{ name: "Models", outcome: "fails", message }] }];
  });

async function doctor(names: string[], { json }: { json?: boolean }): Promise<void> {
  const all: Endpoint[] = await (hasDatabase() ? withDatabase(allEndpoints) : endpointsFromEnvironment());
  if (all.length === 0) throw new DocTuneError("not-found", `No model is set up. ${HOW_TO_ADD_A_MODEL}`);
  const unknown = names.find((name) => !all.some((endpoint) => endpoint.name === name));
  if (unknown) {
    const known = all.map(({ name }) => name).join(", ");
    throw new DocTuneError("not-found", `No endpoint is called ${unknown}. These are set up: ${known}.`);
  }

  const results = [];
  for (const endpoint of all.filter(({ name }) => names.length === 0 || names.includes(name))) {
    const trials = await trialsOf(endpoint);
    results.push({ endpoint: endpoint.name, trials });
    if (!json) console.log([`${endpoint.name}, at ${endpoint.url}`, ...trials.flatMap(linesOf)].join("\n"));
  }
  if (json) console.log(JSON.stringify(results));
  const failed = results.flatMap(({ trials }) => trials.filter(({ works }) => !works).map(({ name }) => name));
  if (failed.length > 0) throw new DocTuneError("unavailable", `Not everything works with ${failed.join(", ")}.`);
}

export function define(command: Command): void {
  command
    .argument("[endpoint...]", "the names of the endpoints to try; all unless given")
    .option("--json", "print the results as JSON")
    .action(doctor);
}
