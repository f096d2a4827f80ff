/** `text` is what a person sees in the cell. A workbook also knows the `number` or the `day` behind it. */
export type SheetCell = { text: string; number?: number; day?: string; fault?: string };
export type SheetRow = { line: number; cells: SheetCell[] };

/** One way to read a file as a table: a worksheet, or a text file cut at one delimiter. Empty rows are left out. */
export type Sheet = { name: string; delimiter?: string; rows: SheetRow[]; fault?: string };

export const cellAt = ({ cells }: SheetRow, at: number): SheetCell => cells[at] ?? { text: "" };

export const hasContent = ({ cells }: SheetRow): boolean => cells.some(({ text }) => text !== "");

export const tidy = (text: string): string => text.normalize("NFC").replace(/\r\n?/g, "\n").trim();

/** The same for texts that look alike, as one with a no-break space or full-width digits does. */
export const lookOf = (text: string): string => text.normalize("NFKC");

/** Excel keeps 15 digits of a number, which is why it shows 0.1 + 0.2 as 0.3. */
export const asExcelKeeps = (number: number): number =>
  Number.isSafeInteger(number) ? number : Number(number.toPrecision(15));
