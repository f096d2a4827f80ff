"use client";

import { useState } from "react";
import { Loaded } from "@/components/ui/loaded";
import { useCall } from "@/components/use-call";
import { Breakdown } from "./breakdown";
import { type Scope, ValueList } from "./value-list";

/** One config's results on one set of documents, from the whole down to each value. */
export function EvaluationView(ids: { projectId: string; evaluationId: string }) {
  const [scope, onScope] = useState<Scope | null>(null);
  return (
    <Loaded from={useCall("getEvaluation", ids, { keepPreviousData: true })}>
      {(evaluation) => (
        <div className="grid items-start gap-4 xl:grid-cols-2">
          <Breakdown {...{ evaluation, scope, onScope }} />
          <ValueList key={scope?.filter.outcome} {...ids} {...{ scope, onScope }} />
        </div>
      )}
    </Loaded>
  );
}
