import type { Fact, Kind } from "./catalogue";
import type { Dice } from "./dice";
import type { Style } from "./style";
import type { Value, ValueMaker } from "./values";

/** One document as it is being written. */
export type Sheet = {
  kind: Kind;
  style: Style;
  /** Draws that are the same for every document of a layout, if they are made in the same order. */
  layout: Dice;
  /** Draws of this document's own. */
  dice: Dice;
  make: ValueMaker;
  /** What has been printed, by a fact's id, or as `party.part`. */
  stated: Map<string, Value>;
};

/** A value with its caption, which may be empty. */
export type Pair = { caption: string; printed: string };

/** Notes a value as printed. A fact that is stated again keeps its value. */
export function state(sheet: Sheet, key: string, make: () => Value): string {
  const value = sheet.stated.get(key) ?? make();
  sheet.stated.set(key, value);
  return value.printed;
}

export const pairOf = (sheet: Sheet, fact: Fact, value?: Value, key = fact.id): Pair => ({
  caption: sheet.style.captionOf(fact),
  printed: state(sheet, key, () => value ?? sheet.make.of(fact.type)),
});
