import { sourceOf } from "@/lib/documents/geometry";
import type { Page, Word } from "@/lib/documents/page";
import { inReadingOrder, lineText } from "@/lib/documents/page-text";
import { type ReadRequest, readDocument } from "@/lib/documents/read-document";
import { foldForSearch } from "./fold";
import { MOST_FOUND, type Passage } from "./passages";

/** Without spaces either, so that `44 538` and a word that OCR has cut in two are found. */
const packed = (text: string) => foldForSearch(text).replace(/\s+/g, "");

const ordered = (line: Word[]) => (inReadingOrder(line)[0] === line[0]?.text ? line : line.toReversed());

function* placesOn(page: Page, sought: string): Generator<Passage> {
  let text = "";
  const words = page.lines.flatMap((line) =>
    ordered(line).map((word) => {
      const start = text.length;
      text += packed(word.text);
      return { word, line, start, end: text.length };
    }),
  );
  for (let at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, at + sought.length)) {
    const covered = words.filter(({ start, end }) => end > at && start < at + sought.length);
    // Over several words, it must begin where one does: "then" is not in "breathe now".
    if (covered.length > 1 && covered[0].start < at && /[\p{Script=Latin}\d]/u.test(text[at - 1])) continue;
    yield {
      ...sourceOf(
        page,
        covered.map(({ word }) => word),
      ),
      text: lineText(covered[0].line),
    };
  }
}

/** The places where a text is printed, in the order of the pages, each with the line that it begins in. */
export async function findText({ text, ...request }: ReadRequest & { text: string }): Promise<Passage[]> {
  const sought = packed(text);
  const found: Passage[] = [];
  for (const page of sought ? await readDocument(request) : []) {
    for (const place of placesOn(page, sought)) if (found.push(place) === MOST_FOUND) return found;
  }
  return found;
}
