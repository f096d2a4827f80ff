import type { Page } from "@/lib/documents/page";
import { lineText } from "@/lib/documents/page-text";

/** The number printed on a page, and the count of pages where that is printed too. */
export type PageNumber = { number: number; of?: number };

const PAGE = "(?:page|pg|doc|seite|blatt|p[aá]gina|pag|side|sida|strona|стр)\\.?:?";
const OF = "(?:of|von|de|di|van|sur|av|af|z|из|/)";
const NAMED = new RegExp(`(?<!\\p{L})${PAGE}\\s*(\\d{1,3})(?:\\s*${OF}\\s*(\\d{1,3}))?(?![\\d/])`, "iu");
const BARE = new RegExp(`^[-–—(\\s]*(\\d{1,3})(?:\\s*${OF}\\s*(\\d{1,3}))?[-–—)\\s]*$`, "iu");
const EDGE_LINES = 5;

export function pageNumberOf(page: Page): PageNumber | undefined {
  const lines = page.lines.map(lineText);
  const edges = [...lines.slice(0, EDGE_LINES), ...lines.slice(-EDGE_LINES)];
  const matches = [...edges.map((line) => NAMED.exec(line)), BARE.exec(lines.at(-1) ?? ""), BARE.exec(lines[0] ?? "")];
  const found = matches
    .flatMap((match) => (match ? [{ number: Number(match[1]), of: match[2] ? Number(match[2]) : undefined }] : []))
    .filter(({ number, of = number }) => number > 0 && number <= of);
  return found.find(({ of }) => of) ?? found[0];
}
