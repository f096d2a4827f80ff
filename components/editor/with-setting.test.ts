import { expect, it } from "vitest";
import { withSetting } from "./with-setting";

const PATH = ["extract", "fields", "total", "pattern"];

it.each(["extract:", "extract:\n  fields:", "extract:\n  fields: {}", "extract:\n  fields:\n    total: ~"])(
  "writes a setting under the empty heading in %j",
  (text) => {
    expect(withSetting(`# Mine\n${text}\n`, PATH, "T")).toBe(
      "# Mine\nextract:\n  fields:\n    total:\n      pattern: T\n",
    );
  },
);

it("leaves alone what an alias stood for", () => {
  expect(withSetting("a: &same\n  x: 1\nb: *same\n", ["b", "y"], 2)).toBe("a: &same\n  x: 1\nb:\n  x: 1\n  y: 2\n");
});
