import { ArrowRight } from "lucide-react";
import { LaunchForm } from "@/components/run-controls/launch-form";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import type { Step } from "./next-steps";

const ROW = "flex flex-wrap items-center justify-between gap-x-6 gap-y-2";

/** The one thing to do now. With no step, there is nothing for this person to do. */
export function NextStep({ projectId, step }: { projectId: string; step?: Step }) {
  return (
    <section
      aria-label="Next step"
      className={`${ROW} rounded-lg border border-l-4 border-l-accent bg-surface px-5 py-4 shadow-card`}
    >
      <div className="min-w-0 flex-1 basis-64">
        <p className="font-medium text-muted text-xs">Next step</p>
        <h2 className="font-semibold text-lg tracking-tight">{step?.title ?? "Nothing is waiting for you"}</h2>
        {step && <p className="text-muted">{step.reason}</p>}
      </div>
      {step?.path === "/runs" ? (
        <LaunchForm projectId={projectId} />
      ) : (
        step && (
          <LinkButton variant="primary" href={`/projects/${projectId}${step.path}`}>
            {step.action} <ArrowRight aria-hidden />
          </LinkButton>
        )
      )}
    </section>
  );
}

export function OtherSteps({ projectId, steps }: { projectId: string; steps: Step[] }) {
  if (steps.length === 0) return null;
  return (
    <Card flush title="Still to do">
      <ul className="divide-y">
        {steps.map(({ title, reason, action, path, isMine, who }) => (
          <li key={title} className={`${ROW} px-4 py-2.5 text-[13px]`}>
            <p className="min-w-0 flex-1 basis-56">
              <span className="block font-medium">{title}</span>
              <span className="text-muted">{isMine ? reason : `This is for ${who}.`}</span>
            </p>
            {isMine && (
              <LinkButton size="sm" href={`/projects/${projectId}${path}`}>
                {action}
              </LinkButton>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
