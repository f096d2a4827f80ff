import { classifierSchema } from "@/lib/learning/classes/classifier";
import { splitterSchema } from "@/lib/learning/classes/splitter";
import { learnedTargetSchema } from "@/lib/learning/learn-target";
import { splitterFromVersion1, targetFromVersion1 } from "@/lib/learning/version-1/convert";
import { learnedFormat } from "./learned-file";

export const targetFile = learnedFormat({
  holds: "a field's model",
  schema: learnedTargetSchema,
  fromVersion1: targetFromVersion1,
});

export const classifierFile = learnedFormat({
  holds: "a classifier",
  schema: classifierSchema.extend({ byHeadings: classifierSchema.optional() }),
});

export const splitterFile = learnedFormat({
  holds: "a splitter",
  schema: splitterSchema,
  fromVersion1: splitterFromVersion1,
});
