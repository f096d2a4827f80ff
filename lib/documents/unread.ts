import { sumBy } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { widthOf } from "./geometry";
import { type Page, UNREAD, type Word } from "./page";
import { SCRIPTS, type Script } from "./scripts";

const remedy = (script: Script) => {
  const [usual, ...others] = SCRIPTS[script];
  const choice = others.length > 0 ? ` (or, by its language, ${others.join(", ")})` : "";
  return `To read it, run in DocTune's folder: npm install @tesseract.js-data/${usual}${choice}`;
};

export const garbledNotice = (page: number): string =>
  `Some of the text on page ${page} looks garbled, and these settings do not let OCR read it again.`;

/** What to tell a person about writing that OCR had to leave unread and content that was left out, if there is any. */
export function unreadNotice(pages: Pick<Page, "number" | "unread" | "leftOut">[]): string | undefined {
  const notices = [...(pages.find(({ leftOut }) => leftOut)?.leftOut ?? [])];
  const { number, unread } = pages.find((page) => page.unread) ?? {};
  if (unread)
    notices.push(`Page ${number} has ${unread} writing, which is left unread and marked ${UNREAD}. ${remedy(unread)}`);
  return notices.join(" ") || undefined;
}

/** Beyond this share of a document, what is left is of no use. */
const MOST_UNREAD = 1 / 3;

export function refuseIfMostlyUnread(pages: Page[]): void {
  const unread = pages.find((page) => page.unread)?.unread;
  if (!unread) return;
  const words = pages.flatMap((page) => page.lines.flat());
  const lengthOf = (some: Word[]) => sumBy(some, widthOf);
  if (lengthOf(words.filter(({ text }) => text === UNREAD)) <= MOST_UNREAD * lengthOf(words)) return;
  const cause = `This is a scan of ${unread} writing, which the built-in OCR cannot read.`;
  throw new DocTuneError("unreadable", `${cause} ${remedy(unread)}`);
}
