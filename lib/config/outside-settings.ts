import { z } from "zod";

const valueSchema = z.union([z.string().max(20_000), z.number(), z.boolean()]);

const knobSchema = z
  .strictObject({
    value: valueSchema.describe("What is sent."),
    description: z.string().optional().describe("What the setting does, for whoever tunes it."),
    choices: z.array(valueSchema).max(50).optional().describe("The values that it may have."),
    min: z.number().optional(),
    max: z.number().optional(),
  })
  .superRefine(({ value, choices, min = -Infinity, max = Infinity }, context) => {
    const refuse = (message: string) => context.addIssue({ code: "custom", path: ["value"], message });
    const isBounded = Number.isFinite(min) || Number.isFinite(max);
    if (choices && !choices.includes(value)) refuse(`It must be one of ${choices.join(", ")}.`);
    if (isBounded && !(typeof value === "number" && value >= min && value <= max)) {
      refuse(`It must be a number from ${min} to ${max}.`);
    }
  });
export type Knob = z.infer<typeof knobSchema>;

export const outsideSettingsSchema = z
  .strictObject({
    pipeline: z.string().min(1).describe("The name that an admin gave it. A config never holds its address."),
    send: z
      .enum(["file", "text"])
      .default("file")
      .describe("A document's bytes, or its text. A question is always sent as text."),
    settings: z.record(z.string(), knobSchema).default({}).describe("Its settings, by name. Tune each one's value."),
  })
  .describe("A system outside DocTune that takes the place of splitting, classification and extraction.");
export type OutsideSettings = z.infer<typeof outsideSettingsSchema>;
