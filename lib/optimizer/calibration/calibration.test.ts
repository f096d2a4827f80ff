import { range, sumBy } from "es-toolkit";
import { expect, it } from "vitest";
import { startingConfig, withCalibration } from "@/lib/config/config";
import { DEFAULT_RULE } from "@/lib/config/review-settings";
import { parseConfig, printConfig } from "@/lib/config/yaml";
import { calibrated, uncalibrated } from "@/lib/pipeline/review/calibrate";
import { withReview } from "@/lib/pipeline/review/doubts";
import { seededRandom } from "@/lib/random";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { scoreDocument } from "@/lib/scoring/score-document";
import { calibrateOutOfFold } from "./out-of-fold";

const NAMES = ["a", "b", "c", "d", "constructor"];
const schema = fromJsonSchema({
  type: "object",
  properties: Object.fromEntries(NAMES.map((name) => [name, { type: "string" }])),
});
const byName = (value: (name: string) => unknown, prefix = "") =>
  Object.fromEntries(NAMES.map((name) => [prefix + name, value(name)]));

type Reading = (name: string, index: number) => { confidence: number; isWrong: boolean };

const resultsOf = (count: number, read: Reading, by = "model") =>
  range(count).map((index) => {
    const readings = byName((name) => read(name, index));
    const values = byName((name) => (readings[name].isWrong ? "wrong" : "right"));
    const details = byName((name) => ({ confidence: readings[name].confidence, by, page: null, box: null }), "/");
    const score = scoreDocument({ schema, truth: byName(() => "right"), values });
    return { id: String(index), fold: index % 5, prediction: { values, details, failure: null }, ...score };
  });

const calibrate = (results, leftOut = []) => calibrateOutOfFold({ schema, documents: results }, results, leftOut);
const reviewOf = ({ prediction }, calibration) => withReview(schema, calibrated(prediction, calibration), DEFAULT_RULE);
const passing = (results, leftOut = []) => {
  const details = reviewOf(results[0], calibrate(results, leftOut).calibration);
  return NAMES.filter((name) => !details[`/${name}`].review);
};
const alwaysRight: Reading = () => ({ confidence: 0.9, isWrong: false });

it("lets a model's answers pass in the fields where they held, and only on enough documents", () => {
  const poorAtB: Reading = (name, index) => ({ confidence: 0.9, isWrong: name === "b" && index % 4 === 1 });
  expect(passing(resultsOf(25, alwaysRight))).toEqual(NAMES);
  expect(passing(resultsOf(3, alwaysRight))).toEqual([]);
  expect(passing(resultsOf(200, poorAtB))).toEqual(["a", "c", "d", "constructor"]);
});

it("reviews a whole field for an error where it was sure, unless all fields together keep to the bound", () => {
  const mistypedIn =
    (names: string[]): Reading =>
    (name, index) => ({ confidence: 0.999 - index / 1000, isWrong: names.includes(name) && index === 10 });
  expect(passing(resultsOf(25, mistypedIn(["b", "c", "d"]), "learned"))).toEqual(["a", "constructor"]);
  expect(passing(resultsOf(25, mistypedIn(["b"]), "learned"))).toEqual(NAMES);
});

it("counts the errors that are made with a layout left out", () => {
  const leftOut = resultsOf(25, (_, index) => ({ confidence: 0.9, isWrong: index % 3 === 0 }));
  expect(passing(resultsOf(25, alwaysRight), leftOut)).toEqual([]);
});

it("keeps an overconfident reader within the bound on new documents", () => {
  const random = seededRandom(1);
  const overconfident: Reading = () => {
    const doubt = 0.3 * random() ** 4;
    return { confidence: 1 - doubt / 4, isWrong: random() < doubt };
  };
  const passed = range(20).flatMap(() => {
    const { calibration } = calibrate(resultsOf(25, overconfident, "learned"));
    return resultsOf(40, overconfident, "learned").flatMap((result) => {
      const details = reviewOf(result, calibration);
      return result.cells.filter(({ actualAt }) => !details[actualAt].review);
    });
  });
  expect(passed.length / 4000).toBeGreaterThan(0.4);
  expect(sumBy(passed, ({ outcome }) => Number(outcome !== "right")) / passed.length).toBeLessThan(0.025);
});

it("gives no document a confidence that its own labels had a part in", () => {
  const [right, wrong] = [false, true].map(
    (isWrong) =>
      calibrate(resultsOf(10, (_, index) => ({ confidence: 0.9, isWrong: isWrong && index === 0 }))).results[0],
  );
  expect(wrong.prediction.details).toEqual(right.prediction.details);
  expect(uncalibrated(right.prediction)).toEqual(resultsOf(1, alwaysRight)[0].prediction);
});

it("travels in the config's YAML", () => {
  const config = withCalibration(startingConfig(schema), calibrate(resultsOf(25, alwaysRight)).calibration);
  expect(parseConfig(printConfig(config))).toEqual(config);
});
