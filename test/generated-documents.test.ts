import { expect, it } from "vitest";
import { generateDocument, generateProject } from "@/scripts/train-prior/generator/generate";

it("generates the same document from the same numbers, whatever came before", () => {
  const [first, other, again] = [0, 1, 0].map((number) => generateDocument(generateProject(7), number));
  expect(again).toEqual(first);
  expect(other.values).not.toEqual(first.values);
});
