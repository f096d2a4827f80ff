/** A cell in quotes, with each quote in it doubled, or else whatever comes before the next tab or line break. */
const CELL = /(?:"((?:[^"\t]|"")*)"|[^\t\n]*)(\t|\n|$)/gy;

/**
 * The cells that a spreadsheet put on the clipboard. This is not CSV: a cell is wrapped in quotes when it holds a line
 * break, and any other may be copied as it stands, so `"Today" Show` opens no quotation.
 */
export function clipboardCells(text: string): string[][] {
  const rows: string[][] = [[]];
  for (const [whole, quoted, end] of text.replace(/\r\n?/g, "\n").matchAll(CELL)) {
    const isWrapped = quoted !== undefined && /["\n]/.test(quoted);
    rows[rows.length - 1].push(isWrapped ? quoted.replaceAll('""', '"') : whole.slice(0, whole.length - end.length));
    if (end === "") break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}
