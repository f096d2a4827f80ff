import { type Fitted, fitDate, fitValue } from "@/lib/labels/typed-values";
import type { ValueField } from "@/lib/schema/schema";
import type { Habits } from "@/lib/values/habits";
import { readNumber } from "@/lib/values/numbers";

/** What a person typed, pasted or clicked, as the field stores it: "3 May 2024" is 2024-05-03 in an ISO date field. */
export function fitText(field: ValueField, typed: string, { order, mark }: Habits = {}): Fitted {
  const text = typed.trim();
  if (text === "") return { value: null };
  if (field.format === "date") return fitDate(text, order);
  return fitValue(field, (field.type && mark && readNumber(text, mark)?.value) || text);
}

/** The value if the text gives one, or else the text, for a person to put right before they confirm it. */
export function fitOrKeep(field: ValueField, text: string, habits?: Habits) {
  const fitted = fitText(field, text, habits);
  return "value" in fitted ? fitted.value : text;
}
