import Link from "next/link";
import { Card } from "@/components/ui/card";
import { formatCount } from "@/lib/format";
import type { RunView } from "@/lib/server/runs/get-run";

function FieldAdvice({ projectId, advice }: { projectId: string; advice: RunView["advice"][number] }) {
  return (
    <div className="space-y-0.5 break-words text-[13px]">
      <p>{advice.help}</p>
      <p className="text-muted">
        <span className="font-medium text-ink">{advice.field}</span>: {advice.limit}
      </p>
      <p className="flex flex-wrap gap-x-3">
        {advice.documents.map(({ id, name }) => (
          <Link key={id} className="link max-w-64 truncate" href={`/projects/${projectId}/documents/${id}`}>
            {name}
          </Link>
        ))}
      </p>
    </div>
  );
}

/** Nothing while the run is going, or if it left no error. */
export function AdviceCard({ run: { projectId, advice } }: { run: RunView }) {
  const [first, ...others] = advice;
  if (!first) return null;
  return (
    <Card title="What would help most" description="From the errors that are left in the tuning set.">
      <FieldAdvice projectId={projectId} advice={first} />
      {others.length > 0 && (
        <details className="mt-3">
          <summary className="cursor-pointer text-[13px] text-muted">
            What limits {formatCount(others.length, "other field")}
          </summary>
          <div className="mt-3 space-y-3">
            {others.map((each) => (
              <FieldAdvice key={each.field} projectId={projectId} advice={each} />
            ))}
          </div>
        </details>
      )}
    </Card>
  );
}
