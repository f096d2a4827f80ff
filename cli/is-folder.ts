import { stat } from "node:fs/promises";
import { DocTuneError } from "@/lib/errors";

/** Refuses a path at which there is nothing. */
export async function isFolder(path: string): Promise<boolean> {
  const found = await stat(path).catch(() => {
    throw new DocTuneError("not-found", `There is no file or folder at ${path}.`);
  });
  return found.isDirectory();
}
