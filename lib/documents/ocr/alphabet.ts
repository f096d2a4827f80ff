import { paddleAsset } from "./graphs";

export const HAN = /\p{Script=Han}/u;

/** What the recognizer's classes stand for: first nothing, last a space. */
export async function loadAlphabet(): Promise<string[]> {
  const keys = String(await paddleAsset("ppocr_keys_v1.txt"));
  return ["", ...keys.replace(/\r?\n$/, "").split(/\r?\n/), " "];
}

/** The classes that are not Chinese characters. */
export const classesBesideHan = (alphabet: string[]): number[] =>
  [...alphabet.keys()].filter((id) => !HAN.test(alphabet[id]));
