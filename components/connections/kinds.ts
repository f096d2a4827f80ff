import type { ConnectionKind } from "@/lib/server/connections/settings";

type Setting = { name: string; label: string; example?: string; usual?: string; type?: "url" | "number" };

/** `secret` is the label of the secret that a person gives, if there is one. */
type Kind = {
  label: string;
  hint: string;
  settings: Setting[];
  secret?: string;
  isDestination?: true;
  isFolder?: true;
};

const PATH: Setting = { name: "path", label: "Folder on the server", example: "/srv/invoices" };

const BUCKET: Pick<Kind, "settings" | "secret"> = {
  settings: [
    {
      name: "url",
      label: "Address of the bucket",
      example: "https://invoices.s3.eu-west-1.amazonaws.com",
      type: "url",
    },
    { name: "prefix", label: "Prefix", usual: "None" },
    { name: "region", label: "Region", usual: "us-east-1" },
    { name: "accessKeyId", label: "Access key ID" },
  ],
  secret: "Secret access key",
};

const TAKES_ALL = "is processed once, including those that are there now. Nothing is moved or changed.";
const WRITES = "Each result is written as a JSON file, and again when it changes.";

export const KINDS: Record<ConnectionKind, Kind> = {
  "from-mailbox": {
    label: "Mailbox",
    hint: `Each message ${TAKES_ALL}`,
    settings: [
      { name: "host", label: "IMAP server", example: "imap.example.com" },
      { name: "port", label: "Port", usual: "993", type: "number" },
      { name: "mailbox", label: "Mailbox", usual: "INBOX" },
      { name: "user", label: "User" },
    ],
    secret: "Password",
  },
  "from-bucket": { label: "S3 bucket", hint: `Each object under the prefix ${TAKES_ALL}`, ...BUCKET },
  "from-folder": {
    label: "Folder",
    hint: `Each file ${TAKES_ALL}`,
    settings: [
      PATH,
      { name: "quietSeconds", label: "Seconds that a file must be unchanged", usual: "30", type: "number" },
    ],
    isFolder: true,
  },
  webhook: {
    label: "Webhook",
    hint: "A signed request is sent whenever a document is automated, reviewed, rejected or failed.",
    settings: [{ name: "url", label: "Address", example: "https://example.com/hooks/doctune", type: "url" }],
    isDestination: true,
  },
  "to-bucket": { label: "S3 bucket", hint: WRITES, ...BUCKET, isDestination: true },
  "to-folder": { label: "Folder", hint: WRITES, settings: [PATH], isDestination: true, isFolder: true },
};
