import type { Writing } from "@/lib/config/learner-settings";
import { formatCount } from "@/lib/format";
import { KINDS } from "@/lib/values/kinds/kinds";
import type { FieldModel } from "./field-model";

const LOOKS_FOR = {
  date: "a date",
  number: "a number",
  quantity: "a number with its unit",
  currency: "a currency",
  code: "a code with digits in it",
  text: "a run of words",
};

export function describeWriting({
  date,
  number,
  letters,
  spaces,
  lineBreaks,
  remove,
  fullStop,
  convert,
}: Writing): string[] {
  return [
    date && date !== "as printed" && `as ${date}`,
    number && number !== "as printed" && (number === "without currency" ? "without its currency" : `like ${number}`),
    convert && `as ${convert}`,
    letters && letters !== "as printed" && `in ${letters} case`,
    spaces !== undefined && spaces !== " " && (spaces ? `with “${spaces}” between words` : "without spaces"),
    lineBreaks === "keep" && "with its line breaks",
    lineBreaks === "comma" && "with commas between lines",
    remove && `without “${remove}”`,
    fullStop === "drop" && "without a final full stop",
    fullStop === "keep" && "with its final full stop",
  ].filter((phrase) => typeof phrase === "string" && phrase !== "") as string[];
}

export function describeField(model: FieldModel): string[] {
  const {
    type,
    labels,
    located,
    reasons,
    dayOrder,
    memory: { seen },
  } = model;
  const lines = [
    `Looks for ${type.as === "kind" ? `a ${KINDS[type.kind].label.toLowerCase()}` : LOOKS_FOR[type.as]}. ${located} of ${labels} labelled values were found in their documents.`,
  ];
  if (reasons.length > 0) lines.push(`It usually ${reasons.join(", or ")}.`);
  if (!model.asNumber) lines.push(`Written ${describeWriting(model.writing).join(", ") || "as printed"}.`);
  if (dayOrder)
    lines.push(`Reads 03/04 with the ${dayOrder.replace("-", " ")}, unless the document's other dates show otherwise.`);
  if (seen.length > 0 && type.as === "text" && model.spelling !== "as read") {
    lines.push(
      `${model.spelling === "always" ? "Takes" : "In scans, takes"} the labels' spelling for ${formatCount(seen.length, "known value")}.`,
    );
  }
  return lines;
}
