// What a cell says in place of a value. An empty cell is blank on the form; these say what an empty cell cannot.
import { isJsonObject, type Json, type JsonObject, nameInPointer, toPointer } from "@/lib/values/json";
import { tidy } from "./sheet";

export const UNLABELLED = "(not labelled)";
export const BLANK = "(blank)";
export const ILLEGIBLE = "(illegible)";

/** For a sheet with a row for each line item, where a table has no cell of its own. */
export const EMPTY_ROW = "(empty row)";
export const ILLEGIBLE_TABLE = "(illegible table)";

/** Ends a cell whose text goes on in the next one, since Excel holds no more than `LONGEST_CELL` characters in each. */
export const CONTINUED = "(continued in the next cell)";
export const LONGEST_CELL = 32_767;

export const MARKERS = [UNLABELLED, BLANK, ILLEGIBLE, EMPTY_ROW, ILLEGIBLE_TABLE];

/** What a spreadsheet shows where a formula has failed. */
export const FORMULA_ERROR = /^#(N\/A|NAME\?|(NULL|DIV\/0|VALUE|REF|NUM|SPILL|CALC)!)$/;

/** Stands before a text in JSON's quotes, where the bare text would be tidied or taken for a marker. */
const EXACTLY = "(exactly) ";

const wouldChange = (text: string) =>
  text !== tidy(text) ||
  MARKERS.includes(text) ||
  FORMULA_ERROR.test(text) ||
  text.startsWith(EXACTLY) ||
  text.endsWith(CONTINUED);

function quoted(value: Json): Json {
  if (Array.isArray(value)) return value.map(quoted);
  if (isJsonObject(value))
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, quoted(inner)]));
  if (typeof value !== "string" || !wouldChange(value)) return value;
  // An accent that is a character of its own would be joined to its letter.
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = JSON.stringify(value);
  return EXACTLY + (json === tidy(json) ? json : json.replace(/[^ -~]/g, escaped));
}

function unquoted(text: string): string {
  try {
    return text.startsWith(`${EXACTLY}"`) ? JSON.parse(text.slice(EXACTLY.length)) : text;
  } catch {
    return text;
  }
}

/** A copy of the values with this one at each of some JSON Pointers. A pointer past a list's end is passed over. */
export function withValueAtEach(values: JsonObject, pointers: string[], value: Json): JsonObject {
  const copy = pointers.length > 0 ? structuredClone(values) : values;
  for (const pointer of pointers) {
    const steps = pointer.split("/").slice(1).map(nameInPointer);
    let outer: Json = copy;
    for (const [index, step] of steps.entries()) {
      if (typeof outer !== "object" || outer === null) break;
      const own: Json | undefined = Object.getOwnPropertyDescriptor(outer, step)?.value;
      if (Array.isArray(outer) && (own === undefined || step === "length")) break;
      const inner: Json = index === steps.length - 1 ? value : (own ?? {});
      // Unlike an assignment, this is safe for a field called `__proto__`.
      Object.defineProperty(outer, step, { value: inner, enumerable: true, writable: true, configurable: true });
      outer = inner;
    }
  }
  return copy;
}

/** A label's values as they are written into cells, so that `unmarked` gives them back. */
export const marked = (values: JsonObject, illegible: string[]): JsonObject =>
  withValueAtEach(quoted(values) as JsonObject, illegible, ILLEGIBLE);

/** Values as they were read from cells, less the illegible ones, which are named by their JSON Pointers. */
export function unmarked(read: JsonObject): { values: JsonObject; illegible: string[] } {
  const illegible: string[] = [];
  function plain(value: Json, steps: (string | number)[]): Json | undefined {
    if (value === ILLEGIBLE) {
      illegible.push(toPointer(steps));
      return undefined;
    }
    if (Array.isArray(value)) return value.map((item, index) => plain(item, [...steps, index]) ?? null);
    if (!isJsonObject(value)) return typeof value === "string" ? unquoted(value) : value;
    return Object.fromEntries(
      Object.entries(value).flatMap(([name, inner]) => {
        const kept = plain(inner, [...steps, name]);
        return kept === undefined ? [] : [[name, kept]];
      }),
    );
  }
  return { values: plain(read, []) as JsonObject, illegible };
}
