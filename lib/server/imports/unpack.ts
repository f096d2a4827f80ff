import { Readable } from "node:stream";
import { DocTuneError } from "@/lib/errors";
import { isArchive, isMail } from "@/lib/exchange/file-names";
import { checkCount, MOST_UNPACKED_BYTES } from "@/lib/exchange/import-limits";
import { compute } from "@/lib/server/compute";
import { removeStaged, stagedPath, stageFile } from "@/lib/server/store/staging";
import { type Allowance, type Unpacked, unpackZip } from "./unpack-zip";

type Staged = { name: string; id: string };

/** As far as a ZIP attached to an e-mail in a ZIP. */
const DEEPEST = 3;

/** For `catch`: a fault of one file becomes its entry, and the others go on. */
const refusalOf =
  (name: string) =>
  (error: unknown): Unpacked => {
    if (!(error instanceof DocTuneError) || error.code === "unavailable") throw error;
    return { name, message: error.message };
  };

async function unpackMail({ name, id }: Staged, importId: string): Promise<Unpacked[]> {
  const files: Unpacked[] = [];
  for (const file of await compute().readMail({ name, path: stagedPath(importId, id) })) {
    const staging = stageFile(importId, file.name, Readable.from([file.bytes]));
    files.push(await staging.then((id) => ({ name: file.name, id }), refusalOf(file.name)));
  }
  return files;
}

async function unpackWithin(archive: Staged, importId: string, allowance: Allowance, depth: number) {
  if (depth > DEEPEST) throw new DocTuneError("too-large", "This file is packed too deeply. Send it on its own.");
  const entries = await (isMail(archive.name)
    ? unpackMail(archive, importId)
    : unpackZip(stagedPath(importId, archive.id), importId, allowance));
  const files: Unpacked[] = [];
  for (const { name, id, message } of entries) {
    if (id && isArchive(name)) {
      const inner = await unpackWithin({ name, id }, importId, allowance, depth + 1).then(
        (unpacked) => unpacked.map((file) => ({ ...file, name: `${name}/${file.name}` })),
        (error) => [refusalOf(name)(error)],
      );
      files.push(...inner);
      await removeStaged(importId, id);
    } else files.push({ name, id, message });
    checkCount(files.length);
  }
  return files;
}

/** Stages the files of a ZIP or of an e-mail, and those of any that it holds. */
export const unpack = (archive: Staged, importId: string): Promise<Unpacked[]> =>
  unpackWithin(archive, importId, { bytes: MOST_UNPACKED_BYTES }, 1);
