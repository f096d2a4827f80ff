import type { Writing } from "@/lib/config/learner-settings";
import type { Sense } from "@/lib/learning/features/sense";
import type { ValueField } from "@/lib/schema/schema";

const DATE_PATTERN = /\b(?:YYYY|YY|MMMM|MMM|MM?|DD?)(?:[-/. ,]{0,2}(?:YYYY|YY|MMMM|MMM|MM?|DD?)){1,2}\b/i;

function datePatternIn(text: string): string | undefined {
  const [pattern] = DATE_PATTERN.exec(text) ?? [];
  // A word such as “my” is no pattern.
  if (pattern && /yy/i.test(pattern) && /m/i.test(pattern)) return pattern.toUpperCase();
  return /\bISO\b|\b\d{4}-\d\d-\d\d\b/i.test(text) ? "YYYY-MM-DD" : undefined;
}

/** How a field's format, name and description say that its values are written. */
export function describedWriting(field: ValueField, name: string, about: string, { holds }: Sense): Writing {
  const text = `${name.replace(/_|(?<=[a-z])(?=[A-Z\d])/g, " ")}. ${about}`;
  const says = (pattern: RegExp) => pattern.test(text);
  if (field.format === "date") return { date: "YYYY-MM-DD" };
  if (holds === "date") {
    const date = datePatternIn(text);
    return date ? { date } : {};
  }
  if (holds === "time" && (field.format === "time" || says(/24.h/i) || (says(/HH:MM/i) && !says(/\b[AP]M\b/i))))
    return { convert: field.format === "time" || says(/HH:MM:SS/i) ? "HH:MM:SS" : "HH:MM" };
  if (holds === "country" && says(/\bcode\b|3166|alpha.?2|(?:two|2).letter/i)) return { convert: "country code" };
  if (holds === "percent" && says(/fraction|as a decimal|between 0 and 1|\b0\.\d+ for\b/i))
    return { convert: "fraction" };
  if (says(/last (?:four|4)\b/i)) return { convert: "last four digits" };
  if (holds !== "money" && says(/digits only|only (?:the )?digits/i)) return { convert: "digits" };
  return {
    ...(says(/(?:without|no) (?:any |the |a )?currency/i) && { number: "without currency" }),
    ...(says(/(?:without|no) (?:any )?spaces/i) && { spaces: "" }),
    ...(says(/upper.?case|in capitals/i) && { letters: "upper" }),
    ...(says(/lower.?case/i) && { letters: "lower" }),
    // On one line, an address's parts need something between them.
    ...(holds === "address" && says(/comma|(?:one|single) line/i) && { lineBreaks: "comma" }),
  };
}
