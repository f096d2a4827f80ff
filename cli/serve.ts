import { writeFile } from "node:fs/promises";
import { isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import { pathToFileURL } from "node:url";
import { type Command, Option } from "commander";
import getPort, { portNumbers } from "get-port";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { createLink, hasAdmin } from "@/lib/server/accounts/links";
import { ssoSettings } from "@/lib/server/accounts/sso-settings";
import { withDatabase } from "@/lib/server/database/open";
import { homePath, installedPath } from "@/lib/server/home";
import { addressFile } from "@/lib/server/http/address";
import { claimHome } from "@/lib/server/launcher/claim-home";
import { supervise, untilStopped } from "@/lib/server/launcher/supervise";
import { parseInput } from "@/lib/server/parse-input";
import { installationSecret } from "@/lib/server/secrets";

const PORT = "--port takes a number from 1 to 65535.";
const optionsSchema = z.object({
  port: z.coerce.number(PORT).int(PORT).min(1, PORT).max(65535, PORT).optional(),
  host: z.string(),
  url: z
    .url({ protocol: /^https?$/, error: "--url takes an address such as https://doctune.example.com.", abort: true })
    .refine((url) => new URL(url).pathname === "/", "--url cannot have a path: give DocTune a host name of its own.")
    .optional(),
  dev: z.boolean().default(false),
  sample: z.boolean(),
  queues: z.array(z.string()).optional(),
});
type Options = z.infer<typeof optionsSchema>;

async function freePort({ host, port }: Options): Promise<number> {
  const free = await getPort({ host, port: port ?? portNumbers(3000, 3100) }).catch((cause) => {
    throw new DocTuneError("invalid", `${host} is not an address of this machine.`, { cause });
  });
  if (port && free !== port) throw new DocTuneError("conflict", `Port ${port} is in use. Choose another with --port.`);
  return free;
}

function defaultUrl(host: string, port: number): string {
  const outward = Object.values(networkInterfaces())
    .flat()
    .find((address) => address?.family === "IPv4" && !address.internal);
  const name = ["0.0.0.0", "::"].includes(host) ? (outward?.address ?? "127.0.0.1") : host;
  return `http://${isIPv6(name) ? `[${name}]` : name}:${port}`;
}

async function buildWebApp(): Promise<void> {
  const builder: { ensureWebApp(): Promise<void> } = await import(pathToFileURL(installedPath("bin/build.js")).href);
  await builder.ensureWebApp();
}

async function loadSample(): Promise<void> {
  console.error("Loading the sample project…");
  await (await import("@/lib/server/launcher/first-start")).prepareSample();
}

async function serve(options: Options, stopped: Promise<void>): Promise<void> {
  const release = await claimHome();
  const children: ReturnType<typeof supervise>[] = [];

  async function start() {
    const port = await freePort(options);
    const url = new URL(options.url ?? defaultUrl(options.host, port)).origin;
    process.env.DOCTUNE_URL = url;
    process.env.DOCTUNE_SECRET = installationSecret();
    await writeFile(addressFile(), url);
    const isNew = !(await hasAdmin());
    const queues = options.queues ? ["--queues", ...options.queues] : [];
    children.push(supervise("worker", installedPath("dist/cli.js"), ["worker", ...queues]));
    await Promise.all([options.dev || buildWebApp(), isNew && options.sample && loadSample()]);

    const mode = options.dev ? "development" : "production";
    const env = { NODE_ENV: mode, NEXT_TELEMETRY_DISABLED: "1" };
    const web = supervise("web app", installedPath("dist/web.js"), [options.host, String(port), mode], env);
    children.push(web);
    await Promise.all(children.map((child) => child.ready));

    const lines = ["", `DocTune is running at ${url}`, `Its data is in ${homePath()}. Ctrl-C stops it.`];
    if (isNew)
      lines.push("", "Open this link to create the admin account:", `  ${await createLink({ purpose: "admin" })}`);
    console.log(`${lines.join("\n")}\n`);
    await stopped;
  }

  try {
    await Promise.race([start(), stopped]);
  } finally {
    await Promise.all(children.map((child) => child.stop()));
    await release();
  }
}

export function define(command: Command): void {
  command
    .addOption(new Option("--port <number>", "the port; by default the first free one from 3000").env("PORT"))
    .option("--host <address>", "where to listen; 0.0.0.0 lets other machines in", "127.0.0.1")
    .addOption(new Option("--url <url>", "the address that people use, if it is another").env("DOCTUNE_URL"))
    .option("--no-sample", "do not load the sample project on the first start")
    .option("--queues <names...>", "the only queues that its own worker takes; see doctune worker")
    .option("--dev", "compile pages as they are edited")
    .action(async (given) => {
      const options = parseInput(optionsSchema, given);
      // A mistake in them is told now, and not to the first person who signs in.
      ssoSettings();
      const stopped = untilStopped();
      await withDatabase(() => serve(options, stopped));
      process.exit();
    });
}
