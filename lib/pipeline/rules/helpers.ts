import type { FinishField } from "@/lib/config/finish-settings";
import { askedIn, type PrintedKind, parseFormula } from "@/lib/config/formula";
import type { ValueField } from "@/lib/schema/schema";
import type { Target } from "@/lib/schema/targets";

const KEPT_AS: Record<PrintedKind, Pick<ValueField, "kind" | "type" | "format">> = {
  number: { kind: "number", type: "number" },
  date: { kind: "date", format: "date" },
  duration: { kind: "text" },
  code: { kind: "text" },
  text: { kind: "text" },
};

/** The hidden field that reads what a target's formula means by `printed`, if it uses that. */
export function helperOf(target: Target, rule: FinishField | undefined): Target | undefined {
  const [kind] = rule?.compute ? askedIn(parseFormula(rule.compute), "printed") : [];
  const { id, name, description } = target.field;
  const field = { id, name, description, ...KEPT_AS[kind as PrintedKind] };
  return kind ? { ...target, path: `${target.path} (printed ${kind})`, field } : undefined;
}
