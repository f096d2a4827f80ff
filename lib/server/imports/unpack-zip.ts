import { isUtf8 } from "node:buffer";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { DocTuneError } from "@/lib/errors";
import { cleanName, isClutter, isZip, unusedName } from "@/lib/exchange/file-names";
import { checkCount, checkSize, LONGEST_NAME, MOST_FILES, MOST_UNPACKED_BYTES } from "@/lib/exchange/import-limits";
import { explained } from "@/lib/server/faults";
import { stageFile } from "@/lib/server/store/staging";

/** A file of an archive: staged under `id`, or else refused with `message`. */
export type Unpacked = { name: string; id?: string; message?: string };

/** What may still be unpacked, shared by an archive and those within it. */
export type Allowance = { bytes: number };

const UTF8_FLAG = 0x800;

/** A Mac writes names in UTF-8 without the flag that says so. */
const nameOf = ({ generalPurposeBitFlag: flags, fileNameRaw, extraFields }: yauzl.Entry): string =>
  yauzl.getFileNameLowLevel(isUtf8(fileNameRaw) ? flags | UTF8_FLAG : flags, fileNameRaw, extraFields, false);

/** Folders and a Mac's resource forks are entries too. */
const MOST_ENTRIES = 10 * MOST_FILES;

const damaged = (what: string, cause?: unknown) =>
  explained(cause) ?? new DocTuneError("unreadable", `${what} is damaged or cut short.`, { cause });

/** yauzl checks an entry's length, but not its checksum. */
async function* checkedContent(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Uint8Array> {
  let checksum = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw damaged("This part of the ZIP");
}

async function unpackEntry(zip: yauzl.ZipFile, entry: yauzl.Entry, name: string, importId: string): Promise<Unpacked> {
  if (isZip(name)) return { name, message: "A ZIP inside a ZIP is not opened. Drop it on its own." };
  if (entry.isEncrypted()) return { name, message: "This file has a password. Unpack the ZIP and drop the folder." };
  if (!entry.canDecodeFileData()) {
    return { name, message: "This file is compressed in an unusual way. Unpack the ZIP and drop the folder." };
  }
  try {
    checkSize(name, entry.uncompressedSize);
    return { name, id: await stageFile(importId, name, checkedContent(zip, entry)) };
  } catch (error) {
    const refusal = damaged("This part of the ZIP", error);
    if (refusal.code === "unavailable") throw refusal;
    return { name, message: refusal.message };
  }
}

/** Stages the files of an archive. Its stated sizes are checked before anything is unpacked, and then enforced. */
export async function unpackZip(path: string, importId: string, allowance: Allowance): Promise<Unpacked[]> {
  let zip: yauzl.ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(path, { decodeStrings: false, autoClose: false });
    if (zip.entryCount > MOST_ENTRIES) checkCount(zip.entryCount);
    const entries = new Map<string, yauzl.Entry>();
    for await (const entry of zip.eachEntry()) {
      const name = nameOf(entry);
      if (name.endsWith("/") || isClutter(cleanName(name))) continue;
      entries.set(unusedName(cleanName(name).slice(-LONGEST_NAME), entries), entry);
      checkCount(entries.size);
      allowance.bytes -= entry.uncompressedSize;
    }
    if (allowance.bytes < 0) {
      throw new DocTuneError("too-large", `This ZIP unpacks to more than ${MOST_UNPACKED_BYTES / 2 ** 30} GB.`);
    }
    const files: Unpacked[] = [];
    for (const [name, entry] of entries) files.push(await unpackEntry(zip, entry, name, importId));
    return files;
  } catch (error) {
    throw damaged("This ZIP", error);
  } finally {
    zip?.close();
  }
}
