import { expect, test } from "vitest";
import { yamlOfAliases, yamlOfDepth, yamlOfNestedAliases } from "@/test/sized-files";
import { parseYaml } from "./parse-yaml";

test("aliases and merge keys are written out, up to the limits", () => {
  expect(parseYaml("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}")).toEqual({ a: { x: 1, y: 2 }, b: { x: 1, y: 3 } });
  expect(parseYaml(yamlOfAliases(1000))).toHaveLength(1001);
  expect(parseYaml(yamlOfDepth(100))).toHaveLength(1);
});

test.each([
  ["nested more than 100 deep", yamlOfDepth(101)],
  ["nested more than 100 deep", yamlOfDepth(100_000)],
  ["nested more than 100 deep", `- &a\n  ${yamlOfDepth(60)}\n${"- ".repeat(60)}*a`],
  ["more than 1,000 aliases", yamlOfAliases(1001)],
  ["more than 5,000,000 characters", yamlOfNestedAliases(12)],
  ["more than 5,000,000 characters", "#".repeat(5_000_001)],
  ["more than 200,000 entries", `a: [${",".repeat(999_000)}]`],
  ["more than 200,000 entries", "-\n".repeat(499_000)],
  ["Line 2: Unexpected , in flow sequence.", `a:\n  b: [${",".repeat(190_000)}]`],
  ["Line 2: Unexpected flow-seq-end token", `a: 1\n${"]".repeat(999_000)}`],
  ["Line 1: *a names no anchor that ends before it", "&a [*a]"],
  ["Line 3: “a” is given twice", "a: 1\nb: 2\na: 3"],
  ["Line 2: a second document", "a: 1\n---\nb: 2"],
  ["Line 2: Tabs", "a:\n\tb: 1"],
])("YAML is refused: %s", (cause, text) => {
  expect(() => parseYaml(text)).toThrow(cause);
});
