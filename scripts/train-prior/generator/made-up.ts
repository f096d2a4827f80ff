import { fakerEN } from "@faker-js/faker";
import { range, uniqBy } from "es-toolkit";
import { titleCase } from "@/lib/values/text";
import { FILLERS, type Mention } from "./catalogue";
import type { Dice } from "./dice";

const SHORT: Record<string, string> = { number: "No.", no: "#", amount: "Amt", quantity: "Qty", percent: "%" };

/**
 * Facts of no known meaning, such as "Kiln Permit No.". They share words, and their captions stray from their names, so
 * that a ranker learns how near a caption has to come.
 */
export function madeUpFacts(dice: Dice, count: number): Mention[] {
  fakerEN.seed(dice.seed());
  const noun = () => fakerEN.word.noun({ length: { min: 4, max: 11 } }).replace(/\W/g, "");
  const topics = range(Math.ceil(count * 0.7)).map(noun);
  const facts = range(count).map((): Mention => {
    const type = dice.pick([...Object.keys(FILLERS.heads), "phrase", "company", "code"]);
    const head = dice.pick(FILLERS.heads[type]);
    const topic = [
      dice.pick(topics),
      ...(dice.chance(head ? 0.3 : 0.4) ? range(dice.pick([1, 1, 1, 2, 3])).map(noun) : []),
    ];
    const words = [...topic, head].filter(Boolean);
    const other = [noun(), head];
    const captions = [
      words,
      words,
      words,
      [...topic, SHORT[head] ?? dice.pick(FILLERS.heads[type])],
      head && dice.chance(0.5) ? [head, "of", ...topic] : topic,
      dice.pick([[noun(), ...words], [topic[0].slice(0, 4).concat("."), ...words.slice(1)], words.slice(-2), other]),
    ];
    const descriptions = [`The ${words.join(" ")}`, `${titleCase(other.join(" ").trim())} of the ${topic.join(" ")}`];
    const en = captions.map((caption) => titleCase(caption.join(" ").trim()));
    const name = words.join("_");
    return {
      fact: { id: `made ${name}`, type, names: [name], descriptions, captions: { en } },
      isOptional: dice.chance(0.4),
    };
  });
  return uniqBy(facts, ({ fact }) => fact.id);
}
