import { mapValues } from "es-toolkit";
import { expect, test } from "vitest";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { labelFromPrediction } from "./from-prediction";
import { enteredValues } from "./plain-values";
import { withoutGuesses } from "./without-guesses";

test("a guess under 20% is left blank, and a row of nothing but such guesses is left out", () => {
  const text = { type: "string" };
  const items = { type: "array", items: { type: "object", properties: { name: text, code: text } } };
  const schema = fromJsonSchema({ properties: { buyer: text, seller: text, items } });
  const values = {
    buyer: "Ash",
    seller: "Elm",
    items: [
      { name: "Page", code: "1" },
      { name: "Bolts", code: "of" },
    ],
  };
  const confidences = {
    ...{ "/buyer": 0.19, "/seller": 0.2 },
    ...{ "/items/0/name": 0.1, "/items/0/code": 0.1, "/items/1/name": 0.9, "/items/1/code": 0.1 },
  };
  const details = mapValues(confidences, (confidence) => ({ confidence, page: null, box: null }));
  const draft = withoutGuesses(schema, labelFromPrediction(schema, { values, details }));
  expect(enteredValues(schema, draft)).toEqual({ buyer: null, seller: "Elm", items: [{ name: "Bolts", code: null }] });
  expect(Object.values(draft)).toHaveLength(5);
});
