import { groupBy } from "es-toolkit";
import type { Split } from "@/lib/labels/split";

/** What operating systems and office programs leave in folders and archives. */
export const isClutter = (name: string): boolean =>
  name.split("/").some((part) => /^(\.|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$)/i.test(part) && !/^\.\.?$/.test(part));

export const isJson = (name: string): boolean => /\.json$/i.test(name);
export const isLabelTable = (name: string): boolean => /\.(csv|tsv|xlsx|jsonl)$/i.test(name);
export const isZip = (name: string): boolean => /\.zip$/i.test(name);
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

const stemOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/\.json$/, "")
    .replace(/\.(pdf|jpe?g|png|webp|hei[cf]|tiff?|question|txt)$/, "");

export const folderOf = (name: string): string => name.slice(0, name.lastIndexOf("/") + 1);

export const fileNameOf = (name: string): string => name.slice(folderOf(name).length);

/** Finds the documents that a name may stand for: `a.json` or `a.pdf.json` beside `a.pdf`, or else in any folder. */
export function documentMatcher<Document extends { name: string }>(documents: Document[]) {
  const indexBy = (keyOf: (name: string) => string) =>
    new Map(Object.entries(groupBy(documents, ({ name }) => `/${keyOf(name)}`)));
  const byName = indexBy((name) => name.toLowerCase());
  const byStem = indexBy(stemOf);
  const byBase = indexBy((name) => fileNameOf(stemOf(name)));
  return (name: string): Document[] =>
    byName.get(`/${name.toLowerCase().replace(/\.json$/, "")}`) ??
    byStem.get(`/${stemOf(name)}`) ??
    byBase.get(`/${fileNameOf(stemOf(name))}`) ??
    [];
}
