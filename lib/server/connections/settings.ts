import { isAbsolute } from "node:path";
import { z } from "zod";

const text = z.string().trim().min(1).max(1000);
const url = z
  .url({ protocol: /^https?$/, error: "An address starts with https://." })
  .max(2000)
  .refine((address) => !URL.canParse(address) || !new URL(address).username, "An address cannot hold a password.");

/** Only an admin of the installation may set it. It also permits a connection without TLS. */
const isPrivate = z.boolean().default(false);

const folder = { path: text.refine(isAbsolute, "Give the folder's whole path.") };
const bucket = {
  url,
  prefix: z.string().max(1000).default(""),
  region: text.default("us-east-1"),
  accessKeyId: text,
  isPrivate,
};

export const settingsSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("webhook"), url, isPrivate }),
  z.object({ kind: z.literal("to-folder"), ...folder }),
  z.object({ kind: z.literal("to-bucket"), ...bucket }),
  z.object({ kind: z.literal("from-folder"), ...folder, quietSeconds: z.number().min(0).max(3600).default(30) }),
  z.object({ kind: z.literal("from-bucket"), ...bucket }),
  z.object({
    kind: z.literal("from-mailbox"),
    host: text,
    port: z.int().min(1).max(65_535).default(993),
    user: text,
    mailbox: text.default("INBOX"),
    isPrivate,
  }),
]);

export type Settings = z.infer<typeof settingsSchema>;
export type ConnectionKind = Settings["kind"];

/** A connection's settings with its secret in the clear: never hand one to an operation's caller. */
export type Opened<Kind extends ConnectionKind = ConnectionKind> = Extract<Settings, { kind: Kind }> & {
  secret: string;
};
