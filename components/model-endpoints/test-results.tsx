import { Fragment } from "react";
import type { ResultOf } from "@/components/call";
import { Badge } from "@/components/ui/badge";

export type Trials = ResultOf<"testEndpoint">;

const OUTCOMES = {
  works: { tone: "good", label: "Works" },
  limited: { tone: "doubt", label: "Limited" },
  fails: { tone: "wrong", label: "Fails" },
} as const;

export function TestResults({ trials }: { trials: Trials }) {
  return (
    <div role="status" className="flex flex-col gap-1.5">
      {trials.map(({ name, works, checks }) => (
        <div key={name} role={works ? undefined : "alert"} className="wrap-anywhere rounded-md border border-line p-3">
          <p className="mb-2 font-medium">{name}</p>
          <dl className="grid grid-cols-[6.5rem_4.5rem_1fr] items-baseline gap-x-2 gap-y-1.5">
            {checks.map(({ name, outcome, message }) => (
              <Fragment key={name}>
                <dt>{name}</dt>
                <dd>
                  <Badge tone={OUTCOMES[outcome].tone}>{OUTCOMES[outcome].label}</Badge>
                </dd>
                <dd className="text-muted">{message}</dd>
              </Fragment>
            ))}
          </dl>
        </div>
      ))}
    </div>
  );
}
