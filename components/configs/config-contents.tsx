import Link from "next/link";
import { Card } from "@/components/ui/card";
import type { ConfigView } from "@/lib/server/configs/get-config";
import { ConfigDiff } from "./config-diff";

/** Why a config was made, what it changed, what was learned for it, and its YAML. */
export function ConfigContents({
  config: { id, projectId, parent, iteration, reason, learned, yaml },
}: {
  config: ConfigView;
}) {
  const home = `/projects/${projectId}`;
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <div className="min-w-0 space-y-4">
        <Card title="Why it was made">
          <div className="space-y-3 text-[13px]">
            <p>
              {reason} {iteration && <span className="mt-1 block text-muted">{iteration.hypothesis}</span>}
            </p>
            {parent && <ConfigDiff projectId={projectId} beforeId={parent.id} afterId={id} />}
            <p className="flex gap-4 text-xs empty:hidden">
              {parent && (
                <Link className="link" href={`${home}/configs/${parent.id}`}>
                  Made from {parent.title}
                </Link>
              )}
              {iteration && (
                <Link className="link" href={`${home}/runs/${iteration.run.id}?iteration=${iteration.number}`}>
                  Run {iteration.run.number}, iteration {iteration.number}
                </Link>
              )}
            </p>
          </div>
        </Card>
        {learned.length > 0 && (
          <Card flush title="What was learned">
            <dl className="divide-y text-[13px]">
              {learned.map(({ name, summary }) => (
                <div key={name} className="px-4 py-2">
                  <dt className="wrap-anywhere font-medium">{name}</dt>
                  <dd className="text-muted">{summary.join(" ")}</dd>
                </div>
              ))}
            </dl>
          </Card>
        )}
      </div>
      {yaml !== null && (
        <Card flush title="config.yaml" className="print:hidden">
          <pre
            // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
            tabIndex={0}
            className="-outline-offset-2 max-h-[32rem] overflow-auto px-4 py-3 font-mono text-xs leading-5"
          >
            {yaml}
          </pre>
        </Card>
      )}
    </div>
  );
}
