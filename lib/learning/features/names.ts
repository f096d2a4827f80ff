import { words } from "es-toolkit";
import { z } from "zod";
import { stemOf } from "@/lib/learning/spans/terms";
import { foldText } from "@/lib/values/text";

/** What a field is called: the words of its name and of the groups it is in, and those of its description. */
export const namingSchema = z.strictObject({ name: z.array(z.string()), description: z.array(z.string()) });
export type Naming = z.infer<typeof namingSchema>;

export const FILLERS = new Set(
  "a an and any are as at be by for in is it its of on one or that the this was what when where which who with".split(
    " ",
  ),
);

const stemsOf = (text: string) =>
  words(text)
    .map(foldText)
    .filter((word) => word !== "" && !FILLERS.has(word))
    .map(stemOf);

export function namingOf(names: string[], description = ""): Naming {
  const name = [...new Set(stemsOf(names.join(" ")))];
  return { name, description: [...new Set(stemsOf(description))].filter((stem) => !name.includes(stem)) };
}

/** The distinct stems of a text's words, as a name would have them. */
export const stemsIn = (text: string): string[] => namingOf([text]).name;
