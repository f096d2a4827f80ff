import { constants, type Stats } from "node:fs";
import { lstat, open, readdir, realpath, rename, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { chunk } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { homePath } from "@/lib/server/home";
import { randomToken } from "@/lib/server/secrets";
import { flushFolder } from "@/lib/server/storage";
import type { Opened } from "./settings";
import type { Destination, Offer, Source } from "./transport";
import { checkListed, isWanted } from "./wanted-files";

const CAUSES: Record<string, string> = { ENOENT: "it does not exist", EACCES: "permission is denied" };

const refusing = (folder: string) => (cause: NodeJS.ErrnoException) => {
  const why = CAUSES[cause.code ?? ""] ?? cause.code;
  throw new DocTuneError("unavailable", `The server cannot use ${folder}: ${why}.`, { cause });
};

const holds = (outer: string, inner: string) => path.join(inner, path.sep).startsWith(path.join(outer, path.sep));

/** DocTune's own folder holds its secret and every project's documents. */
export async function checkFolder(folder: string): Promise<void> {
  const [own, home] = [
    await realpath(folder).catch(refusing(folder)),
    await realpath(homePath()).catch(() => homePath()),
  ];
  if (!(await stat(own)).isDirectory()) throw new DocTuneError("invalid", `${folder} is not a folder.`);
  if (holds(own, home) || holds(home, own))
    throw new DocTuneError("invalid", "Choose a folder that is apart from DocTune's own.");
}

const versionOf = (name: string, { size, mtimeMs }: Stats) => `${name} ${size} ${mtimeMs}`;

function offerOf(folder: string, name: string, version: string): Offer {
  async function* content() {
    const file = await open(path.join(folder, name), constants.O_RDONLY | constants.O_NOFOLLOW).catch(refusing(name));
    try {
      yield* file.createReadStream({ autoClose: false });
      if (versionOf(name, await file.stat()) !== version)
        throw new DocTuneError("conflict", `${name} changed while it was read. It will be taken once it is whole.`);
    } finally {
      await file.close();
    }
  }
  return { version, fetch: async () => ({ name, reference: name, content: content() }) };
}

/** Links are not followed, since they could lead out of the folder that was allowed. */
async function* filesIn(folder: string, within = ""): AsyncGenerator<string> {
  for (const entry of await readdir(path.join(folder, within), { withFileTypes: true }).catch(refusing(folder))) {
    const name = within + entry.name;
    if (!isWanted(name)) continue;
    if (entry.isDirectory()) yield* filesIn(folder, `${name}/`);
    else if (entry.isFile()) yield name;
  }
}

export const folderSource: Source<Opened<"from-folder">> = {
  async *list({ path: folder, quietSeconds }) {
    const offers: Offer[] = [];
    for await (const name of filesIn(folder)) {
      const stats = await lstat(path.join(folder, name)).catch(() => undefined);
      // A copy may keep the original's time of modification. The time of the last change cannot be set.
      if (stats && Date.now() + 1 - stats.ctimeMs >= quietSeconds * 1000)
        offers.push(offerOf(folder, name, versionOf(name, stats)));
      checkListed(offers.length);
    }
    yield* chunk(offers, 1000);
  },
};

export const folderDestination: Destination<Opened<"to-folder">> = {
  async send({ path: folder }, { data }) {
    const draft = path.join(folder, `.${randomToken()}.tmp`);
    await writeFile(draft, JSON.stringify(data, null, 2), { flush: true })
      .then(() => rename(draft, path.join(folder, `${data.id}.json`)))
      .then(() => flushFolder(folder))
      .catch(refusing(folder));
  },
};
