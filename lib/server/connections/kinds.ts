import { DocTuneError } from "@/lib/errors";
import type { Connection } from "@/lib/server/generated/client";
import { unseal } from "@/lib/server/store/endpoints";
import { bucketDestination, bucketSource } from "./bucket";
import { folderDestination, folderSource } from "./folder";
import { mailboxSource } from "./mailbox";
import { type ConnectionKind, type Opened, settingsSchema } from "./settings";
import type { Destination, Source } from "./transport";
import { webhook } from "./webhook";

const TRANSPORTS: { [Kind in ConnectionKind]: Source<Opened<Kind>> | Destination<Opened<Kind>> } = {
  "from-folder": folderSource,
  "from-bucket": bucketSource,
  "from-mailbox": mailboxSource,
  webhook,
  "to-folder": folderDestination,
  "to-bucket": bucketDestination,
};

export const isDestination = (kind: ConnectionKind): boolean => "send" in TRANSPORTS[kind];

export const sourceOf = ({ kind }: Opened) => TRANSPORTS[kind] as Source<Opened>;
export const destinationOf = ({ kind }: Opened) => TRANSPORTS[kind] as Destination<Opened>;

export async function openConnection({ settings, sealedSecret }: Connection): Promise<Opened> {
  const secret = await unseal(sealedSecret);
  if (secret === null)
    throw new DocTuneError("conflict", "Its secret was stored under another DOCTUNE_SECRET. Give it a new one.");
  return { ...settingsSchema.parse(settings), secret };
}
