import { expect, it } from "vitest";
import { fitVariables } from "./fit-variables";

it("finds the least of a squared loss, where variables share their bags or are in one twice", () => {
  const bags = [
    [0, 1, 2, 3, 3],
    [2, 4],
  ];
  const deviations = [1, 2, 1, 0.5, 1];
  const [priorScores, wanted] = [
    [1, 0],
    [4, -2],
  ];
  const design = {
    priorScores: new Float64Array(priorScores),
    members: new Int32Array(bags.flat()),
    starts: new Int32Array([0, 5, 7]),
    deviations: new Float64Array(deviations),
  };
  const squaredLoss = (scores, slopes) => {
    slopes.set(wanted.map((each, bag) => scores[bag] - each));
    return (slopes[0] ** 2 + slopes[1] ** 2) / 2;
  };
  const fitted = fitVariables(design, squaredLoss, new Float64Array([0.1, 0.2]), 30);
  // The bags fall short by r, where (I + X Xᵀ) r = (3, -2), and the variables are Xᵀ r.
  const [a, b] = [11 / 23, -19 / 23];
  for (const [variable, expected] of [a, 2 * a, a + b, a, b].entries())
    expect(fitted[variable]).toBeCloseTo(expected, 1);
});
