import { HAN } from "./alphabet";
import type { Letter } from "./read-letters";
import type { Option } from "./read-steps";

/** The recognizer, trained on Chinese, shares its chance of a mark between the wide kind and the plain, and of x with ×. */
function plainFormOf({ text, chance }: Option): string {
  if (text === "×" && chance < 0.9) return "x";
  return /[ºª]/.test(text) ? text : text.normalize("NFKC");
}

/** On a page of other writing, a Chinese character is a smudge misread, and wide punctuation is the plain kind. */
export function keepToScript(letters: Letter[]): void {
  if (letters.filter((letter) => letter.chance > 0.9 && HAN.test(letter.text)).length > 0.01 * letters.length) return;
  for (const letter of letters) {
    const chances = new Map<string, number>();
    for (const option of [letter, ...letter.others]) {
      const text = plainFormOf(option);
      if (option.chance > 0.95 || !HAN.test(text)) chances.set(text, (chances.get(text) ?? 0) + option.chance);
    }
    const [best = { text: "", chance: 0.01 }, ...others] = [...chances].map(([text, chance]) => ({ text, chance }));
    Object.assign(letter, best, { others });
  }
}
