import type { Encoding } from "@/lib/config/model-settings";
import { formatValue } from "@/lib/pipeline/finish/format-value";
import type { ValueField } from "@/lib/schema/schema";
import type { Scalar } from "@/lib/values/json";

/** The field as the model is asked for it. */
export function encodedField({ id, name, description }: ValueField, encoding: Encoding): ValueField {
  const field = { id, name, description };
  if ("choices" in encoding) return { ...field, kind: "choice", choices: Object.keys(encoding.choices) };
  if ("date" in encoding) return { ...field, kind: "date", format: "date" };
  if ("number" in encoding) return { ...field, kind: "number", type: "number" };
  const form = `Answer ${[...encoding.mask].length} letters, Y or N, one for each of ${[...encoding.mask].join(" ")}.`;
  return { ...field, kind: "text", description: description ? `${description} ${form}` : form };
}

/** The value that an answer stands for. Undefined when it is not in the encoding. */
export function decode(answer: Exclude<Scalar, null>, encoding: Encoding): Scalar | undefined {
  const text = String(answer);
  if ("choices" in encoding) return Object.hasOwn(encoding.choices, text) ? encoding.choices[text] : undefined;
  if (!("mask" in encoding)) return formatValue(answer, encoding);
  const [letters, marks] = [[...encoding.mask], text.toUpperCase().replace(/[\s,]/g, "")];
  if (marks.length !== letters.length || /[^YN]/.test(marks)) return undefined;
  return letters.map((letter, index) => (marks[index] === "Y" ? letter : encoding.blank)).join("");
}

/** The answer that stands for a label, for a few-shot example. */
export function encode(label: Exclude<Scalar, null>, encoding: Encoding): Scalar {
  const text = String(label);
  if ("choices" in encoding) return Object.entries(encoding.choices).find(([, value]) => value === text)?.[0] ?? null;
  if ("number" in encoding) return Number(formatValue(label, { number: "1234" }));
  if ("date" in encoding) {
    const order = encoding.date.indexOf("D") < encoding.date.indexOf("M") ? "day-first" : "month-first";
    return formatValue(label, { date: "YYYY-MM-DD", order });
  }
  const letters = [...encoding.mask];
  const written = [...text];
  const isSet = (letter: string, index: number) =>
    encoding.blank ? (written[index] ?? encoding.blank) !== encoding.blank : written[0] === letter && written.shift();
  return letters.map((letter, index) => (isSet(letter, index) ? "Y" : "N")).join("");
}
