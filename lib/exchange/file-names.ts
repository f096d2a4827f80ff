import { countBy, groupBy } from "es-toolkit";
import type { Split } from "@/lib/labels/split";

/** What operating systems and office programs leave in folders and archives. */
export const isClutter = (name: string): boolean =>
  name.split("/").some((part) => /^(\.|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$)/i.test(part) && !/^\.\.?$/.test(part));

export const isJson = (name: string): boolean => /\.json$/i.test(name);
export const isLabelTable = (name: string): boolean => /\.(csv|tsv|xlsx|jsonl)$/i.test(name);
export const isWorkbook = (name: string): boolean => /\.xlsx$/i.test(name);
export const isZip = (name: string): boolean => /\.zip$/i.test(name);
export const isMail = (name: string): boolean => /\.(eml|msg)$/i.test(name);
/** A file that holds documents. */
export const isArchive = (name: string): boolean => isZip(name) || isMail(name);
export const isSchema = (name: string): boolean => /(^|[/.])schema\.json$/i.test(name);

/** A Mac writes accents as separate characters, and Windows writes backslashes. */
export const cleanName = (name: string): string =>
  name
    .normalize("NFC")
    .split(/[/\\]/)
    .filter((part) => !/^\.{0,2}$/.test(part))
    .join("/")
    .replaceAll("\0", "");

/** Of several files with one name, each but the first goes in a numbered folder. */
export function unusedName(name: string, taken: { has(name: string): boolean; size: number }): string {
  let unused = name;
  for (let copy = 2; taken.has(unused); copy = Math.max(copy, taken.size) + 1) unused = `${copy}/${name}`;
  return unused;
}

const SPLIT_FOLDERS = new Map<string, Split>([
  ["eval", "eval"],
  ["train", "eval"],
  ["test", "test"],
]);

/** The split that the nearest folder named for one gives. */
export const splitOfFolder = (name: string): Split | null =>
  name
    .split("/")
    .slice(0, -1)
    .map((folder) => SPLIT_FOLDERS.get(folder.toLowerCase()))
    .findLast(Boolean) ?? null;

export const DOCUMENT_EXTENSION = /\.(pdf|jpe?g|png|webp|hei[cf]|tiff?|doc[xm]?|xls[xm]?|od[ts]|rtf|question|txt)$/i;

const stemOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/\.json$/, "")
    .replace(DOCUMENT_EXTENSION, "");

export const folderOf = (name: string): string => name.slice(0, name.lastIndexOf("/") + 1);

export const fileNameOf = (name: string): string => name.slice(folderOf(name).length);

/** Whether another of these documents has the same name, but for its folder, its extension and letter case. */
export function namesakeFinder(documents: { name: string }[]): (name: string) => boolean {
  const keyOf = (name: string) => `/${fileNameOf(stemOf(name))}`;
  const uses = countBy(documents, ({ name }) => keyOf(name));
  return (name) => uses[keyOf(name)] > 1;
}

/**
 * Finds the documents that a name may stand for: `a.json` or `a.pdf.json` beside `a.pdf`, or else in any folder.
 * Where the file's hash is given, only documents with that content can be meant, whatever they are called now.
 */
export function documentMatcher<Document extends { name: string; hash?: string }>(documents: Document[]) {
  const indexBy = (keyOf: (document: Document) => string) =>
    new Map(Object.entries(groupBy(documents, (document) => `/${keyOf(document)}`)));
  const byName = indexBy(({ name }) => name.toLowerCase());
  const byStem = indexBy(({ name }) => stemOf(name));
  const byFileName = indexBy(({ name }) => fileNameOf(name.toLowerCase()));
  const byBase = indexBy(({ name }) => fileNameOf(stemOf(name)));
  const byHash = indexBy(({ hash = "" }) => hash);
  return (name: string, hash?: string): Document[] => {
    const whole = name.toLowerCase().replace(/\.json$/, "");
    const named =
      byName.get(`/${whole}`) ??
      byStem.get(`/${stemOf(name)}`) ??
      byFileName.get(`/${fileNameOf(whole)}`) ??
      byBase.get(`/${fileNameOf(stemOf(name))}`) ??
      [];
    if (!hash) return named;
    const same = byHash.get(`/${hash.toLowerCase()}`) ?? [];
    const both = same.filter((document) => named.includes(document));
    return both.length > 0 ? both : same;
  };
}
