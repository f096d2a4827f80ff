import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import { DocTuneError } from "@/lib/errors";
import { cleanName, isLabelTable, isSchema, splitOfFolder } from "@/lib/exchange/file-names";
import { type ImportOptions, importFiles } from "./import-files";

/**
 * Imports a folder on this machine. Where it has `eval/`, only that, `test/`, `schema.json` and tables of labels are read; any other
 * folder is imported whole and split by the usual rules.
 */
export async function importFolder(folder: string, options: ImportOptions) {
  const names = await readdir(folder, { recursive: true }).catch((cause) => {
    throw new DocTuneError("not-found", `${folder} is not a folder that can be read.`, { cause });
  });
  const files = [];
  for (const name of names) {
    const file = { name: cleanName(name), path: path.join(folder, name) };
    if ((await stat(file.path).catch(() => null))?.isFile()) files.push(file);
  }
  const isSplit = files.some(({ name }) => splitOfFolder(name) === "eval");
  if (!isSplit && names.includes("eval")) {
    throw new DocTuneError(
      "invalid",
      `${path.join(folder, "eval")} holds no documents, so there is nothing to tune on.`,
    );
  }
  const isWanted = (name: string) =>
    !isSplit || splitOfFolder(name) || (!name.includes("/") && (isSchema(name) || isLabelTable(name)));
  return importFiles(
    files.filter(({ name }) => isWanted(name)),
    options,
  );
}
