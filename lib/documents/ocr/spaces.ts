import { sumBy } from "es-toolkit";
import type { Ink } from "./ink";
import type { Letter } from "./read-letters";
import { type SpaceFeatures, spaceFeatures } from "./space-features";
import trained from "./space-weights.json";

const WEIGHTS: SpaceFeatures = trained.weights;
const NAMES = Object.keys(WEIGHTS) as (keyof SpaceFeatures)[];

/**
 * The log odds of a space before each letter. The recognizer, trained mostly on text without spaces, seldom gives
 * one, so a logistic regression weighs its hint with the letter network's, the gap in the ink and the letters' pitch.
 */
export const spaceOdds = (letters: Letter[], ink: Ink): number[] => [
  Infinity,
  ...spaceFeatures(letters, ink).map((features) => sumBy(NAMES, (name) => WEIGHTS[name] * features[name])),
];
