"use client";

import clsx from "clsx";
import { isEqual, omit } from "es-toolkit";
import { memo } from "react";
import { MEASURE_NAMES } from "@/components/configs/wording";
import { EvaluationView } from "@/components/evaluations/evaluation-view";
import { AgentPanels } from "@/components/run-controls/agent-panels";
import { RepeatsNotice } from "@/components/run-controls/repeats-notice";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { Segmented } from "@/components/ui/segmented";
import { useUrlState } from "@/components/use-url-state";
import { formatCount } from "@/lib/format";
import type { RunView } from "@/lib/server/runs/get-run";
import { AccuracyChart } from "./accuracy-chart";
import { AdviceCard } from "./advice-card";
import { AutomationFigures } from "./automation-figures";
import { BaselineNote, useBaseline } from "./baseline";
import { HeatMap } from "./heat-map";
import { IterationLog } from "./iteration-log";
import { OpeningSearch } from "./opening-search";
import { RunFigures } from "./run-figures";
import { RunFrontier } from "./run-frontier";
import { RunHeader } from "./run-header";
import { useLiveRun } from "./use-live-run";

function Caveats({ run, connected }: { run: RunView; connected: boolean }) {
  const { status, message, snapshot, isCrossValidated, agent } = run;
  return (
    <>
      {!connected && (
        <Notice tone="doubt">The server cannot be reached. This page will catch up once it is back.</Notice>
      )}
      {status === "failed" && <Notice tone="wrong">{message}</Notice>}
      {status === "paused" && <Notice tone="doubt">{message}</Notice>}
      {agent?.warning && <Notice tone="doubt">{agent.warning}</Notice>}
      {run.isRepeated && <RepeatsNotice run={run} />}
      {snapshot.testDocuments === 0 && !isCrossValidated && (
        <Notice tone="doubt">
          No test set exists for this run, so there is only a tuning score, which choosing the best of many flatters.
          Hold some documents out for a figure that can be trusted.
        </Notice>
      )}
      {snapshot.testDocuments === 0 && isCrossValidated && (
        <Notice>
          No test set exists for this run, so its headline is a nested cross-validation: the whole search is repeated
          without each part of the documents, and judged on that part.
        </Notice>
      )}
      {snapshot.deletedDocuments > 0 && (
        <Notice tone="doubt">
          {formatCount(snapshot.deletedDocuments, "document")} of this run's snapshot went with a later deletion. The
          figures still count them, but their values can no longer be opened.
        </Notice>
      )}
    </>
  );
}

function Results({ run, best, mayTune }: { run: RunView; best: number; mayTune: boolean }) {
  const { baseline, reload } = useBaseline(run);
  const [asked, ask] = useUrlState("iteration");
  const [askedSet, askSet] = useUrlState("set");
  const iteration = run.iterations.find(({ number }) => String(number) === asked) ?? run.iterations[best];
  const choice = { chosen: iteration.number, onChoose: (number: number) => ask(String(number)) };
  const isOffered = { test: run.snapshot.testDocuments > 0, nested: Boolean(iteration.nested), eval: true };
  const sets = (["test", "nested", "eval"] as const)
    .filter((value) => isOffered[value])
    .map((value) => ({ value, label: MEASURE_NAMES[value] }));
  // Paid configs have no test score until the run is over.
  const awaitsTest = !run.endedAt && run.iterations[best].eval.costPerPage !== 0;
  const measure = (sets.find(({ value }) => value === (askedSet ?? (awaitsTest && "eval"))) ?? sets[0]).value;
  const figure = iteration[measure];
  // A single field would only repeat the curve.
  const hasFields = iteration.eval.fields.length > 1;
  const charted = measure === "test" ? "test" : "eval";

  return (
    <>
      <AutomationFigures run={run} />
      <RunFigures run={run} />
      <BaselineNote run={run} mayTune={mayTune} baseline={baseline} reload={reload} />
      <div className="grid gap-4 lg:grid-cols-[3fr_2fr]">
        <AccuracyChart run={run} baseline={baseline} {...choice} />
        <IterationLog run={run} {...choice} />
      </div>
      <AdviceCard run={run} />
      <AgentPanels run={run} mayTune={mayTune} />
      <div className="flex flex-wrap items-center gap-3 pt-3">
        <h2 className="font-semibold text-base">
          Iteration {iteration.number} in detail{iteration.number === best && ": the best config"}
        </h2>
        {iteration.number !== best && (
          <Button size="sm" variant="ghost" onClick={() => ask(null)}>
            Back to the best
          </Button>
        )}
        <div className="ml-auto">
          <Segmented label="Documents" options={sets} value={measure} onChange={askSet} />
        </div>
      </div>
      <div className={clsx("grid gap-4", hasFields && "xl:grid-cols-[3fr_2fr]")}>
        {hasFields && <HeatMap run={run} measure={charted} {...choice} />}
        <RunFrontier run={run} measure={charted} baseline={baseline} {...choice} />
      </div>
      {figure ? (
        <EvaluationView key={measure} projectId={run.projectId} evaluationId={figure.evaluationId} />
      ) : (
        <Card>
          <EmptyState title="Not scored on the test set">
            {run.status === "cancelled"
              ? "The run was cancelled first. You can measure this config from its own page."
              : run.endedAt
                ? "A config that costs money to run is tested only if it was kept, and if the spending limit allows."
                : "Its score is on its way. A config that costs money to run is tested once the run is over."}
          </EmptyState>
        </Card>
      )}
    </>
  );
}

const resultsOf = (run: RunView) => omit(run, ["message", "revision"]);

/** Most events only say what the run is doing now, and drawing the charts again for those would hold up the next. */
const SteadyResults = memo(
  Results,
  (before, after) => before.mayTune === after.mayTune && isEqual(resultsOf(before.run), resultsOf(after.run)),
);

/** An agent's opening search can be watched, and notes left for the agent, before the run has an iteration. */
function BeforeResults({ run, mayTune }: { run: RunView; mayTune: boolean }) {
  const tries = run.agent?.openingTries ?? [];
  return (
    <>
      {tries.length > 0 && !run.endedAt ? (
        <OpeningSearch tries={tries} />
      ) : (
        <Card>
          <EmptyState
            title={run.endedAt ? "This run ended before its first result" : run.message}
            action={!run.endedAt && run.status !== "paused" && <Progress label="Starting the run" className="w-56" />}
          >
            {run.endedAt
              ? "Start another from the list of runs."
              : "The curve appears here with the first measurement."}
          </EmptyState>
        </Card>
      )}
      {!run.endedAt && <AgentPanels run={run} mayTune={mayTune} />}
    </>
  );
}

export function RunPage({ first, mayTune }: { first: RunView; mayTune: boolean }) {
  const { run, connected } = useLiveRun(first);
  return (
    <>
      <RunHeader run={run} mayTune={mayTune} />
      <div className="space-y-4">
        <Caveats run={run} connected={connected} />
        {run.best !== null ? (
          <SteadyResults run={run} best={run.best} mayTune={mayTune} />
        ) : (
          <BeforeResults run={run} mayTune={mayTune} />
        )}
      </div>
    </>
  );
}
