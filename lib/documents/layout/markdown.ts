import { type PageLayout, type Region, STROKE } from "@/lib/documents/region";

const INLINE_SYNTAX = /[\\`*~]|<(?=[a-z/!?])|&(?=#?\w+;)|(?<=\])[(:]|\[(?=\^)|(?<![\p{L}\p{N}_])_+(?=[^\s_])/giu;
const STRUCK = new RegExp(`(?:\\\\?.${STROKE})+(?: (?:\\\\?.${STROKE})+)*`, "gu");

/** A document's text stays text: nothing in it becomes a link, a tag or emphasis. Only what is struck out is marked so. */
const escaped = (text: string) =>
  text
    .replace(INLINE_SYNTAX, (syntax) => syntax.replace(/./g, "\\$&"))
    .replace(STRUCK, (struck) => `~~${struck.replaceAll(STROKE, "")}~~`);

/** Nor does it open a block: a minus sign is no bullet, and a year no item's number. */
const paragraphMarkdown = (text: string) =>
  escaped(text)
    .replace(/^(?:[#>|]|[-+](?= |$)|-(?=[- ]+$)|_(?=[_ ]+$)|\[(?=[ x]\]))/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");

const BULLET = /^(?:[•◦▪■●○\uf000-\uf0ff] ?|- (?=\p{L}{4}))/u;

function tableMarkdown([head, ...body]: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => escaped(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(head), line(head.map(() => "---")), ...body.map(line)].join("\n");
}

export function regionMarkdown({ type, text, cells, markdown }: Region): string {
  if (markdown !== undefined) return markdown;
  if (cells) return tableMarkdown(cells);
  if (type === "heading") return `# ${escaped(text).replace(/#+$/, "\\$&")}`;
  return BULLET.test(text) ? `- ${paragraphMarkdown(text.replace(BULLET, ""))}` : paragraphMarkdown(text);
}

const PAGE_NUMBER = /^[^\p{L}\d]*(?:(?:page|第) ?)?\d{1,3}(?: ?(?:of|\/) ?\d{1,3})? ?页?[^\p{L}\d]*$/iu;

/** Pages of regions as Markdown. Page numbers are left out, and a running header or footer is written once. */
export function markdownOf(pages: PageLayout[]): string {
  const written = new Set<string>();
  function isWorthWriting({ type, text }: Region): boolean {
    if (type !== "margin") return true;
    if (PAGE_NUMBER.test(text) || written.has(text)) return false;
    written.add(text);
    return true;
  }
  const blocks = pages
    .flatMap((page) => page.regions)
    .filter(isWorthWriting)
    .map(regionMarkdown);
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
