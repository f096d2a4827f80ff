import { type Random, seededRandom, shuffled } from "@/lib/random";

/** Seeded draws. */
export class Dice {
  readonly random: Random;

  constructor(seed: number) {
    this.random = seededRandom(Math.imul(seed, 0x9e3779b1));
  }

  chance = (share: number): boolean => this.random() < share;
  between = (least: number, most: number): number => least + this.random() * (most - least);
  /** Both ends included. */
  whole = (least: number, most: number): number => Math.floor(this.between(least, most + 1));
  seed = (): number => this.whole(0, 2 ** 30);
  pick = <Item>(items: readonly Item[]): Item => items[this.whole(0, items.length - 1)];
  shuffle = <Item>(items: readonly Item[]): Item[] => shuffled(items, this.random);
  /** Each # becomes a digit, and each @ a capital. */
  fill = (pattern: string): string =>
    pattern.replace(/[#@]/g, (mark) =>
      mark === "#" ? `${this.whole(0, 9)}` : String.fromCharCode(this.whole(65, 90)),
    );
}
