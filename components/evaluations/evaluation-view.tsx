"use client";

import { useState } from "react";
import { Loaded } from "@/components/ui/loaded";
import { useCall } from "@/components/use-call";
import { Breakdown } from "./breakdown";
import { ConfusionTable } from "./confusion-table";
import { PageStrips } from "./page-strips";
import { type Scope, ValueList } from "./value-list";

/**
 * One config's results on one set of documents, from the whole down to each value.
 * What it is narrowed to lasts from one config to the next, so give it the set as its `key`.
 */
export function EvaluationView(ids: { projectId: string; evaluationId: string }) {
  const [scope, onScope] = useState<Scope | null>(null);
  return (
    <Loaded from={useCall("getEvaluation", ids, { keepPreviousData: true })}>
      {(evaluation) => (
        <div className="grid items-start gap-4 xl:grid-cols-2">
          <div className="min-w-0 space-y-4">
            {evaluation.confusion && <ConfusionTable pairs={evaluation.confusion} scope={scope} onScope={onScope} />}
            {evaluation.packets && (
              <PageStrips
                packets={evaluation.packets}
                figures={evaluation.summary.splitting}
                scope={scope}
                onScope={onScope}
              />
            )}
            <Breakdown evaluation={evaluation} scope={scope} onScope={onScope} />
          </div>
          <ValueList key={scope?.filter.outcome} {...ids} isTest={evaluation.isTest} scope={scope} onScope={onScope} />
        </div>
      )}
    </Loaded>
  );
}
