import { z } from "zod";
import { type Content, textContent } from "@/lib/providers/model";
import { isBlank, type Json } from "@/lib/values/json";
import { sameValue } from "@/lib/values/kinds/compare";
import type { Consult } from "./consult";

/** One field, as it was read from the page's image and from its text. */
export type TwoReadings = { name: string; image: Json; text: Json };

/** `unsettled` keeps the text's reading, for want of a verdict. */
export type Verdict = "agreed" | "image" | "text" | "unsettled";

/** `$1,200.00` and `1200` agree, and so do two ways to write one date. Lists and rows agree when all their values do. */
function agree(a: Json | undefined, b: Json | undefined): boolean {
  if (isBlank(a) || isBlank(b)) return isBlank(a) && isBlank(b);
  if (typeof a !== "object" || typeof b !== "object")
    return sameValue({ kind: "text", comparator: { method: "value" } }, a, b);
  const [first, second] = [a, b].map((value) => new Map<string, Json>(Object.entries(value ?? {})));
  return [...first.keys(), ...second.keys()].every((key) => agree(first.get(key), second.get(key)));
}

const verdictsForm = z.object({ verdicts: z.array(z.object({ number: z.number(), right: z.enum(["A", "B"]) })) });

/** Settles each conflict against the page images. The model can only pick one of the two readings: it cannot give a third. */
export async function settle(
  consult: Consult,
  fields: TwoReadings[],
  images: () => Promise<Content[]>,
): Promise<Verdict[]> {
  const conflicts = fields.filter((field) => !agree(field.image, field.text));
  if (conflicts.length === 0) return fields.map(() => "agreed");
  const listed = conflicts.map(
    ({ name, image, text }, at) => `${at + 1}. ${name}\n   A: ${JSON.stringify(image)}\n   B: ${JSON.stringify(text)}`,
  );
  const task = `Each of these fields was read twice, with different results; null means that the document gives no value. Look at the pages closely, and give for each number the reading that is right, or the nearer one.\n${listed.join("\n")}`;
  const { verdicts } = await consult([...(await images()), textContent(task)], verdictsForm);
  return fields.map((field) => {
    if (!conflicts.includes(field)) return "agreed";
    const right = verdicts.find(({ number }) => number === conflicts.indexOf(field) + 1)?.right;
    return right === undefined ? "unsettled" : right === "A" ? "image" : "text";
  });
}

export const VERDICTS: Record<Verdict, string> = {
  agreed: "The image and the text gave the same value.",
  image: "The image and the text differed; a second look at the page chose the image's value.",
  text: "The image and the text differed; a second look at the page chose the text's value.",
  unsettled: "The image and the text differed, and a second look did not settle it.",
};
