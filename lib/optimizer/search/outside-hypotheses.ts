import { uniq } from "es-toolkit";
import type { Knob } from "@/lib/config/outside-settings";
import { formatCount } from "@/lib/format";
import type { Diagnosis, Hypothesis } from "./diagnosis";

/** Every other choice; for a range, halfway to each end, then the ends and nearer steps. Free text is for an agent. */
function valuesToTry({ value, choices, min, max }: Knob): Knob["value"][] {
  if (choices) return choices;
  if (typeof value !== "number") return typeof value === "boolean" ? [!value] : [];
  const ends = [max ?? value + (Math.abs(value) || 1), min ?? value - Math.abs(value) / 2];
  const isWhole = [value, min ?? 0, max ?? 0].every(Number.isInteger) && !(max !== undefined && max - (min ?? 0) <= 2);
  const steps = [0.5, 1, 0.2].flatMap((share) => ends.map((end) => value + (end - value) * share));
  return steps.map((step) => (isWhole ? Math.round(step) : Number(step.toPrecision(3))));
}

/** Turns one declared setting of an outside pipeline at a time, taking each in turn. */
export function outsideHypotheses({ config, errors }: Diagnosis): Hypothesis[] {
  return Object.entries(config.outside?.settings ?? {}).flatMap(([name, knob]) =>
    uniq(valuesToTry(knob))
      .filter(
        (value) =>
          value !== knob.value && !(Number(value) < (knob.min ?? -Infinity) || Number(value) > (knob.max ?? Infinity)),
      )
      .map((value, index) => ({
        key: `outside ${name}: ${value}`,
        title: `Set ${name} to ${String(value).slice(0, 60)}`,
        reason:
          `${formatCount(errors.length, "value is", "values are")} wrong with ${name} at ${String(knob.value).slice(0, 60)}. ${knob.description ?? ""}`.trim(),
        patch: { outside: { settings: { [name]: { value } } } },
        promise: 1 / (index + 1),
      })),
  );
}
