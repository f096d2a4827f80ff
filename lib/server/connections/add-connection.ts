import { randomBytes } from "node:crypto";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { type Actor, nameOf } from "@/lib/server/permissions";
import { enqueue } from "@/lib/server/queues";
import { sealKey } from "@/lib/server/store/endpoints";
import { checkFolder } from "./folder";
import { isDestination, sourceOf } from "./kinds";
import { checkedLookup } from "./network";
import { type Opened, settingsSchema } from "./settings";
import { connectionInput, storedConnection } from "./stored-connection";

const MOST_CONNECTIONS = 20;

const secretSchema = z.string().max(1000).default("");

/** The server's own disk and network are the installation's to give, not a project's. */
async function checkAllowed(opened: Opened, actor: Actor): Promise<void> {
  if (("path" in opened || opened.isPrivate) && !actor.isAdmin) {
    const problem = "Only an admin of this installation can allow a folder, or an address on a private network.";
    throw new DocTuneError("forbidden", problem);
  }
  if ("path" in opened) return checkFolder(opened.path);
  await checkedLookup("host" in opened ? opened.host : new URL(opened.url).hostname, opened.isPrivate);
  if ("url" in opened && !opened.isPrivate && new URL(opened.url).protocol !== "https:")
    throw new DocTuneError("invalid", "An address on the internet starts with https://.");
}

/** A source is listed once, so that a wrong password shows at once. A destination cannot be tried without a result. */
async function tryOut(opened: Opened): Promise<void> {
  if (isDestination(opened.kind)) return;
  for await (const _ of sourceOf(opened).list(opened)) return;
}

/** DocTune makes a webhook's signing key, and shows it once. Any other secret is given to it. */
function withSecret(settings: z.infer<typeof settingsSchema>, given: string) {
  const signingKey = settings.kind === "webhook" ? `whsec_${randomBytes(32).toString("base64")}` : null;
  if (!signingKey && !given && !("path" in settings))
    throw new DocTuneError("invalid", "Give its password or secret key.");
  return { opened: { ...settings, secret: signingKey ?? given }, signingKey };
}

export const addConnection = operation({
  input: z.object({
    projectId: z.string(),
    name: z.string().trim().min(1, "Give it a name.").max(100),
    settings: settingsSchema,
    secret: secretSchema,
  }),
  needs: "manage",
  audit: { kind: "access", action: "Added a source or destination" },
  async run({ projectId, name, settings, secret }, actor) {
    if ((await db().connection.count({ where: { projectId } })) >= MOST_CONNECTIONS)
      throw new DocTuneError("too-many", `A project has at most ${MOST_CONNECTIONS} sources and destinations.`);
    const { opened, signingKey } = withSecret(settings, secret);
    await checkAllowed(opened, actor);
    await tryOut(opened);
    const [sealedSecret, addedBy] = await Promise.all([sealKey(opened.secret), nameOf(actor)]);
    const connection = await db().connection.create({
      data: { projectId, name, settings, sealedSecret, addedBy, isDestination: isDestination(settings.kind) },
    });
    if (!connection.isDestination) await enqueue("source", { connectionId: connection.id });
    return { connectionId: connection.id, signingKey };
  },
});

/** Keeps the record of what was taken and delivered, which removing the connection and adding it again would lose. */
export const changeSecret = operation({
  input: connectionInput.extend({ secret: secretSchema }),
  needs: "manage",
  audit: { kind: "access", action: "Changed a connection's secret" },
  async run({ secret, ...ids }) {
    const { id, settings } = await storedConnection(ids);
    const { opened, signingKey } = withSecret(settingsSchema.parse(settings), secret);
    await tryOut(opened);
    await db().connection.update({ where: { id }, data: { sealedSecret: await sealKey(opened.secret) } });
    return { signingKey };
  },
});
