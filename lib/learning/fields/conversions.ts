import { once } from "es-toolkit";
import type { Writing } from "@/lib/config/learner-settings";
import { readNumber } from "@/lib/values/numbers";
import { foldText } from "@/lib/values/text";

const countryCodes = once(() => {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  // A code that is out of use, such as UK or DD, has the name of the one that replaced it.
  const codes = letters
    .flatMap((a) => letters.map((b) => a + b))
    .filter((code) => new Intl.Locale(`und-${code}`).region === code);
  const named = ["en", "de", "fr", "es", "it", "pt", "nl"].flatMap((language) => {
    const names = new Intl.DisplayNames(language, { type: "region", fallback: "none" });
    return codes.map((code) => [foldText(names.of(code) ?? code), code] as const);
  });
  return new Map([...named, ["usa", "US"], ["unitedstatesofamerica", "US"], ["uk", "GB"], ["uae", "AE"]]);
});

function clockTime(text: string, withSeconds: boolean): string {
  const [, hour, minutes, seconds = "00", half] =
    /^(\d\d?)[:.h](\d\d)(?::(\d\d))? ?(?:([ap])\.?m\.?)?$/i.exec(text) ?? [];
  if (!hour) return text;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  return [String(hours).padStart(2, "0"), minutes, ...(withSeconds ? [seconds] : [])].join(":");
}

/** A text that does not fit its conversion stays as it is. */
export const CONVERSIONS: Record<NonNullable<Writing["convert"]>, (text: string) => string> = {
  "HH:MM": (text) => clockTime(text, false),
  "HH:MM:SS": (text) => clockTime(text, true),
  "country code": (text) => countryCodes().get(foldText(text)) ?? text,
  fraction(text) {
    const percent = readNumber(text.replace("%", "").trim())?.value;
    return percent === undefined || (percent < 1 && !text.includes("%"))
      ? text
      : String(Number((percent / 100).toPrecision(12)));
  },
  digits: (text) => text.replace(/\D/g, "") || text,
  "last four digits": (text) => text.replace(/\D/g, "").slice(-4) || text,
};
