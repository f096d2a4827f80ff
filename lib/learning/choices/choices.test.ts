import { describe, expect, it } from "vitest";
import type { Page } from "@/lib/documents/page";
import { applyLearned, learnTarget } from "@/lib/learning/learn-target";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { targetsOf } from "@/lib/schema/targets";

/** A typewritten page on which # is an empty box in the pixels and @ a ticked one. */
function pageOf(...rows: string[]): Page[] {
  const placed = rows.map((row, index) =>
    [...row.matchAll(/\S+/g)].map(({ 0: text, index: at }) => ({
      text,
      confidence: 1,
      x0: 0.05 + at / 90,
      x1: 0.05 + (at + text.length) / 90,
      y0: 0.1 + index * 0.03,
      y1: 0.112 + index * 0.03,
    })),
  );
  const isBox = ({ text }) => text === "#" || text === "@";
  const marks = placed
    .flat()
    .filter(isBox)
    .map((word) => ({ ...word, ticked: word.text === "@", ink: 0 }));
  const lines = placed.map((line) => line.filter((word) => !isBox(word))).filter((line) => line.length > 0);
  return [{ number: 1, width: 600, height: 800, turn: 0, readBy: "ocr", milliseconds: 0, lines, marks }];
}

const plans = { type: "string", enum: ["monthly", "yearly"] };
const [smoker, plan, pets] = targetsOf(
  fromJsonSchema({
    properties: {
      smoker: { type: "boolean" },
      plan: plans,
      pets: { type: "array", items: { enum: ["cat", "dog", "fish"] } },
    },
  }),
);
const read = (target, pages, examples = []) =>
  applyLearned(learnTarget({ target, settings: {}, examples }), pages).value;

describe("a choice", () => {
  it("is read from the ticked box of its own question, whichever side the captions stand on", () => {
    expect(read(smoker, pageOf("Driver?      @ Yes     # No", "Smoker?      # Yes     @ No"))).toBe(false);
    expect(read(smoker, pageOf("Smoker?      Yes @     No #", "Driver?      Yes #     No @"))).toBe(true);
    expect(read(smoker, pageOf("             Yes      No", "Driver?       @       #", "Smoker?       #       @"))).toBe(
      false,
    );
    expect(read(plan, pageOf("Plan:", "# Monthly", "@ Yearly"))).toBe("yearly");
    expect(read(pets, pageOf("Pets:     @ Cat     # Dog     @ Fish"))).toEqual(["cat", "fish"]);
  });

  it("is blank when none of its boxes is ticked", () => {
    expect(read(smoker, pageOf("Smoker?      # Yes     # No", "Driver?      @ Yes     # No"))).toBeNull();
  });

  it("is read from typed boxes and from words", () => {
    expect(read(plan, pageOf("Plan:    [X] Monthly     [ ] Yearly"))).toBe("monthly");
    expect(read(smoker, pageOf("Driver: Yes", "Smoker: No"))).toBe(false);
  });

  it("learns captions that the schema's values do not spell", () => {
    const form = (value) =>
      pageOf(
        `Zahlweise:    ${value === "monthly" ? "@" : "#"} Monatlich    ${value === "yearly" ? "@" : "#"} Jährlich`,
      );
    const examples = ["monthly", "yearly", "monthly", "yearly"].map((value) => ({ pages: form(value), value }));
    expect(plans.enum.map((value) => read(plan, form(value), examples))).toEqual(plans.enum);
  });
});
