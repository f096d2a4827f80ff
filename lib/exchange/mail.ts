import { readFile } from "node:fs/promises";
import PostalMime from "postal-mime";
import { DocTuneError } from "@/lib/errors";
import { cleanName, fileNameOf, isMail, unusedName } from "./file-names";
import { checkCount, checkSize, LONGEST_NAME } from "./import-limits";

export type Attachment = { name: string; bytes: Uint8Array };

/** How many times a mail may have been forwarded as an attachment. */
const DEEPEST = 5;

/** What mail programs attach by themselves: signatures, invitations and address cards. */
const ADDED_BY_PROGRAMS = /\.(p7s|asc|ics|vcf)$/i;

async function attachedToEml(bytes: Uint8Array): Promise<Attachment[]> {
  const { attachments } = await PostalMime.parse(bytes, { forceRfc822Attachments: true });
  return attachments.flatMap(({ filename, mimeType, related, content }) => {
    // A picture that the message shows, such as a logo under the sender's name, is part of its text.
    if (related && mimeType.startsWith("image/")) return [];
    const [type, subtype] = mimeType.split("/");
    const given = filename ?? `attachment.${type === "text" && subtype === "calendar" ? "ics" : subtype}`;
    const name = mimeType === "message/rfc822" && !isMail(given) ? `${filename ?? "forwarded"}.eml` : given;
    return { name, bytes: new Uint8Array(content as ArrayBuffer) };
  });
}

async function attachedToMsg(bytes: Uint8Array): Promise<Attachment[]> {
  const { default: reader } = await import("@kenjiuno/msgreader");
  // Node gives a CommonJS module whole, where bundlers give its default export.
  const MsgReader = (reader as unknown as { default?: typeof reader }).default ?? reader;
  const message = new MsgReader(new Uint8Array(bytes).buffer);
  const { attachments = [], error } = message.getFileData();
  if (error) throw new Error(error);
  return attachments
    .filter(({ attachmentHidden }) => !attachmentHidden)
    .map((attachment) => message.getAttachment(attachment))
    .map(({ fileName = "attachment", content }) => ({ name: fileName, bytes: content }));
}

async function attachedTo({ name, bytes }: Attachment, depth: number): Promise<Attachment[]> {
  if (depth > DEEPEST) throw new DocTuneError("too-large", `This e-mail is forwarded more than ${DEEPEST} times over.`);
  const attached = await (/\.msg$/i.test(name) ? attachedToMsg : attachedToEml)(bytes).catch((cause) => {
    throw new DocTuneError("unreadable", "This e-mail is damaged or cut short.", { cause });
  });
  const files: Attachment[] = [];
  for (const file of attached.filter(({ name }) => !ADDED_BY_PROGRAMS.test(name)))
    files.push(...(isMail(file.name) ? await attachedTo(file, depth + 1) : [file]));
  return files;
}

/** The files attached to an e-mail (EML or MSG) and to those that it forwards, each under a name of its own. */
export async function readMail({ name, path }: { name: string; path: string }): Promise<Attachment[]> {
  const bytes = await readFile(path);
  checkSize(name, bytes.length);
  const attached = await attachedTo({ name, bytes }, 0);
  if (attached.length === 0) throw new DocTuneError("unreadable", "This e-mail has no attachment.");
  checkCount(attached.length);
  const files = new Map<string, Uint8Array>();
  for (const file of attached)
    files.set(unusedName(fileNameOf(cleanName(file.name)).slice(-LONGEST_NAME) || "attachment", files), file.bytes);
  return [...files].map(([name, bytes]) => ({ name, bytes }));
}
