import { expect, it } from "vitest";
import { forTraining } from "@/lib/config/learner-settings";
import { inferSchema } from "@/lib/schema/infer-schema";
import { learn, targetOf } from "@/test/typed-pages";
import { adjustLearned } from "./learn-target";

const TEXT = `
Buyer: Cedar Works

Description        Amount
Oak shelf           96.00
Brass hinges        42.00`;
const ROWS = [
  { description: "Oak shelf", amount: 96 },
  { description: "Brass hinges", amount: 42 },
];
const SETTINGS = {
  flexibility: 2,
  blanks: "rarely",
  spelling: "as read",
  table: { rowThreshold: 0.25, rowsAlike: 0.2, rowsPerDocument: 20 },
};

it.each([
  ["field", targetOf("buyer"), "Cedar Works"],
  ["table", targetOf("rows", inferSchema([{ rows: ROWS }]).fields[0]), ROWS],
])("a %s that is given its settings after training is the same as one trained under them", (_, target, label) => {
  const [whole, trained] = [SETTINGS, forTraining(SETTINGS)].map((settings) =>
    learn(target, [[TEXT, label]], settings),
  );
  expect(trained).not.toEqual(whole);
  expect(adjustLearned(trained, SETTINGS)).toEqual(whole);
});
