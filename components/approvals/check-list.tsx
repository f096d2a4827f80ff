import { CircleCheck, CircleX, TriangleAlert } from "lucide-react";
import type { Check } from "@/lib/server/approvals/checks";

const LOOKS = {
  passed: { icon: CircleCheck, colour: "text-good" },
  warning: { icon: TriangleAlert, colour: "text-doubt" },
  failed: { icon: CircleX, colour: "text-wrong" },
};

export function CheckList({ checks }: { checks: Check[] }) {
  return (
    <ul aria-label="Checks" className="flex flex-col gap-2.5 text-[13px]">
      {checks.map(({ name, outcome, detail }) => {
        const { icon: Icon, colour } = LOOKS[outcome];
        return (
          <li key={name} className="flex gap-2.5">
            <Icon role="img" aria-label={outcome} className={`mt-0.5 size-4 shrink-0 ${colour}`} />
            <p className="min-w-0">
              <span className="block font-medium">{name}</span>
              <span className="text-muted">{detail}</span>
            </p>
          </li>
        );
      })}
    </ul>
  );
}
