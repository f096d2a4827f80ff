import { mapFields } from "@/lib/schema/map-fields";
import type { Schema } from "@/lib/schema/schema";
import type { Cell } from "./score";

/**
 * Makes the test for a cell that review should have caught. The right value in another format is not one, unless
 * someone chose how its field is compared.
 */
export function misreadUnder(schema: Schema): (cell: Cell) => boolean {
  const chosen = new Set<string>();
  mapFields(schema, (field, path) => {
    if (schema.compare || ("compare" in field && field.compare)) chosen.add(path);
    return field;
  });
  return ({ outcome, field }) => outcome !== "right" && (outcome !== "format" || chosen.has(field));
}
