import { fitValue } from "@/lib/labels/typed-values";
import type { ValueField } from "@/lib/schema/schema";
import type { Habits } from "@/lib/values/habits";
import type { Fitted } from "@/lib/values/kinds/kind";

/** What a person typed, pasted or clicked, as the field stores it: "3 May 2024" is 2024-05-03 in an ISO date field. */
export function fitText(field: ValueField, typed: string, habits?: Habits): Fitted {
  const text = typed.trim();
  return text === "" ? { value: null } : fitValue(field, text, habits);
}

/** The value if the text gives one, or else the text, for a person to put right before they confirm it. */
export function fitOrKeep(field: ValueField, text: string, habits?: Habits) {
  const fitted = fitText(field, text, habits);
  return "value" in fitted ? fitted.value : text;
}
