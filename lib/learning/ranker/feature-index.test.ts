import fc from "fast-check";
import { expect, it } from "vitest";
import { FeatureIndex } from "./feature-index";

it("numbers features in the order they first come, as it grows and after it is cleared", () => {
  const lists = fc.array(fc.oneof(fc.integer(), fc.nat(50)), { maxLength: 1500, size: "max" });
  fc.assert(
    fc.property(lists, lists, (first, second) => {
      const index = new FeatureIndex(first.slice(0, 3));
      for (const features of [first, second]) {
        const distinct = [...new Set(features)];
        expect(features.map((feature) => distinct[index.add(feature)])).toEqual(features);
        index.clear();
        expect(features.filter((feature) => index.find(feature) >= 0)).toEqual([]);
      }
    }),
    { numRuns: 30 },
  );
});
