import { isUtf8 } from "node:buffer";
import yauzl from "yauzl";
import { DocTuneError } from "@/lib/errors";
import { cleanName, isClutter, isZip } from "@/lib/exchange/file-names";
import { checkCount, checkSize, MOST_UNPACKED_BYTES } from "./limits";
import { stageFile } from "./staging";

/** A file of an archive: staged under `id`, or else refused with `message`. */
type Unpacked = { name: string; id?: string; message?: string };

const UTF8_FLAG = 0x800;

/** A Mac writes names in UTF-8 without the flag that says so. */
const nameOf = ({ generalPurposeBitFlag: flags, fileNameRaw, extraFields }: yauzl.Entry): string =>
  yauzl.getFileNameLowLevel(isUtf8(fileNameRaw) ? flags | UTF8_FLAG : flags, fileNameRaw, extraFields, false);

const damaged = (what: string, cause: unknown) =>
  cause instanceof DocTuneError ? cause : new DocTuneError("unreadable", `${what} is damaged or cut short.`, { cause });

async function unpackEntry(zip: yauzl.ZipFile, entry: yauzl.Entry, name: string, importId: string): Promise<Unpacked> {
  if (isZip(name)) return { name, message: "A ZIP inside a ZIP is not opened. Drop it on its own." };
  if (entry.isEncrypted()) return { name, message: "This file has a password. Unpack the ZIP and drop the folder." };
  if (!entry.canDecodeFileData()) {
    return { name, message: "This file is compressed in an unusual way. Unpack the ZIP and drop the folder." };
  }
  try {
    checkSize(name, entry.uncompressedSize);
    return { name, id: await stageFile(importId, name, await zip.openReadStreamPromise(entry)) };
  } catch (error) {
    return { name, message: damaged("This part of the ZIP", error).message };
  }
}

/** Stages the files of an archive. Its stated sizes are checked before anything is unpacked, and then enforced. */
export async function unpackZip(path: string, importId: string): Promise<Unpacked[]> {
  let zip: yauzl.ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(path, { decodeStrings: false, autoClose: false });
    const entries: { entry: yauzl.Entry; name: string }[] = [];
    let bytes = 0;
    for await (const entry of zip.eachEntry()) {
      const name = nameOf(entry);
      if (name.endsWith("/") || isClutter(cleanName(name))) continue;
      checkCount(entries.push({ entry, name: cleanName(name).slice(-1000) }));
      bytes += entry.uncompressedSize;
    }
    if (bytes > MOST_UNPACKED_BYTES) {
      throw new DocTuneError("too-large", `This ZIP unpacks to more than ${MOST_UNPACKED_BYTES / 2 ** 30} GB.`);
    }
    const files: Unpacked[] = [];
    for (const { entry, name } of entries) files.push(await unpackEntry(zip, entry, name, importId));
    return files;
  } catch (error) {
    throw damaged("This ZIP", error);
  } finally {
    zip?.close();
  }
}
