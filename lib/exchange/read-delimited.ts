import Papa from "papaparse";
import { textOf } from "@/lib/values/parse-json";
import { hasContent, type Sheet, tidy } from "./sheet";
import { checkSheet } from "./sheet-limits";
import { FORMULA_START } from "./write-sheet";

const DELIMITERS = { commas: ",", semicolons: ";", tabs: "\t", bars: "|" };

/** Takes off the apostrophe that keeps a spreadsheet from running text as a formula. */
const unguarded = (text: string) => (text.startsWith("'") && FORMULA_START.test(text.slice(1)) ? text.slice(1) : text);

function occurrences(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

/** The file as each delimiter would cut it. */
export function readDelimited(bytes: Uint8Array): Sheet[] {
  const raw = textOf(bytes, "This file");
  checkSheet("row", Math.max(occurrences(raw, "\n"), occurrences(raw, "\r")));
  const text = raw.replace(/\r\n?/g, "\n");
  for (const delimiter of Object.values(DELIMITERS)) checkSheet("cell", occurrences(text, delimiter));
  return Object.entries(DELIMITERS).map(([name, delimiter]) => {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
    const rows = data.map((cells, index) => ({
      line: index + 1,
      cells: cells.map((cell) => ({ text: unguarded(tidy(cell)) })),
    }));
    const fault =
      errors[0] && `Row ${(errors[0].row ?? 0) + 1} has a quotation mark that is misplaced or never closed.`;
    return { name: `separated by ${name}`, delimiter, rows: rows.filter(hasContent), fault };
  });
}
