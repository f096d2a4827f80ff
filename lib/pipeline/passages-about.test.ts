import { expect, it } from "vitest";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { targetsOf } from "@/lib/schema/targets";
import { compute, folder, object } from "@/test/scripted-order";
import { writeTextPdf } from "@/test/text-pdf";

it("finds the whole sentence that a question is about, on whichever page it stands", async () => {
  const usual = Array.from({ length: 4 }, () => "The tenant shall keep the garden and the stairs clean at all times.");
  const clause = [
    "The tenant may not keep a dog or any other animal in the flat unless the",
    "landlord has agreed to that in writing before it is brought to the house.",
  ];
  const file = await writeTextPdf(folder, [usual, [...usual, ...clause, ...usual]]);
  const targets = targetsOf(fromJsonSchema(object({ pets_allowed: { type: "boolean" } })));
  const read = readSettingsSchema.parse({});
  expect(await compute.findPassages({ part: { file }, read, targets, most: 1 })).toEqual([
    { isProse: true, lines: [[8, 9]] },
  ]);
});
