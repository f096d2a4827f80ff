import type { PageLayout, Region } from "./region";

/** A document's text stays text: nothing in it becomes a link, a tag or emphasis. */
const escaped = (text: string) =>
  text.replace(/[\\`*]|<(?=[a-z/!?])|(?<=\])\(|(?<![\p{L}\p{N}_])_(?=[\p{L}\p{N}])/giu, "\\$&");

function tableMarkdown([head, ...body]: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => escaped(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(head), line(head.map(() => "---")), ...body.map(line)].join("\n");
}

export function regionMarkdown({ type, text, cells, markdown }: Region): string {
  if (markdown !== undefined) return markdown;
  if (cells) return tableMarkdown(cells);
  if (type === "heading") return `# ${escaped(text)}`;
  return escaped(text)
    .replace(/^[#>]/, "\\$&")
    .replace(/^[•◦▪■●○\uf000-\uf0ff] ?/, "- ");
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
