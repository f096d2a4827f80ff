"use client";

import clsx from "clsx";
import { Download, Printer } from "lucide-react";
import { Approval } from "@/components/approvals/approval";
import { FrontierChart, type FrontierPoint } from "@/components/charts/frontier-chart";
import { ConfigDiff } from "@/components/configs/config-diff";
import { LeftOut } from "@/components/configs/left-out";
import { KeepFresh } from "@/components/keep-fresh";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import { useUrlState } from "@/components/use-url-state";
import { formatCount, formatPercent } from "@/lib/format";
import type { ComparisonView } from "@/lib/server/compare/compare-configs";
import { BetterAndWorse, type Pair } from "./changes-dialog";
import { compareUrl } from "./compare-url";
import { LineUp, Unmeasured } from "./line-up";
import { Parts, Totals } from "./side-by-side";
import { named, type Volume, verdictOf } from "./verdict";

const EDGES = { good: "border-l-good", wrong: "border-l-wrong", doubt: "border-l-doubt" };

function Verdict({ pair, volume }: { pair: Pair; volume: Volume }) {
  const { projectId, reference, config } = pair;
  const verdict = verdictOf(reference, config, volume);
  if (!verdict || !config.standing) return null;
  return (
    <section
      aria-label={`Verdict on ${config.title}`}
      className={clsx(
        "flex break-inside-avoid flex-wrap items-start gap-x-6 gap-y-3 rounded-lg border border-l-4 bg-surface px-5 py-4 shadow-card",
        EDGES[verdict.tone],
      )}
    >
      <div className="min-w-0 flex-1 basis-72 space-y-1">
        <h2 className="font-semibold text-lg leading-snug tracking-tight">{verdict.headline}</h2>
        <p>{verdict.work}</p>
        <p className="text-muted">
          {verdict.evidence} Value by value: <BetterAndWorse {...pair} counts={config.standing} />.
        </p>
      </div>
      {!config.uploaded && <Approval projectId={projectId} configId={config.id} />}
    </section>
  );
}

function Caveats({ comparison: { snapshot, snapshots, configs } }: { comparison: ComparisonView }) {
  return (
    <>
      {snapshot.testDocuments === 0 && (
        <Notice tone="doubt">
          No test set exists. These figures are cross-validated on the tuning set, which flatters any config that was
          chosen on it, unless its run ended with a nested cross-validation.
        </Notice>
      )}
      {snapshot.id !== snapshots[0].id && (
        <Notice>
          The labels or rules have changed since snapshot {snapshot.number}. The newest is {snapshots[0].number}.
        </Notice>
      )}
      {snapshot.deletedDocuments > 0 && (
        <Notice tone="doubt">
          {formatCount(snapshot.deletedDocuments, "document")} of this snapshot went with a later deletion. Accuracies
          measured before then still count them; the paired difference and the CSV do not.
        </Notice>
      )}
      {configs.map(({ id, title, leftOut }) => (
        <LeftOut key={id} title={`${title} is approximate: it differs from the original`} items={leftOut} />
      ))}
    </>
  );
}

const USUAL_VOLUME: Volume = { pages: 10_000, secondsPerCheck: 10 };

const positive = (text: string | null, otherwise: number) =>
  Number(text) > 0 && Number.isFinite(Number(text)) ? Number(text) : otherwise;

interface ComparePageProps {
  project: { name: string; can: { tune: boolean } };
  comparison: ComparisonView;
  offered: { id: string; title: string }[];
}

export function ComparePage({ project, comparison, offered }: ComparePageProps) {
  const { projectId, snapshot, configs, labels, others } = comparison;
  const [pages, setPages] = useUrlState("pages");
  const [seconds, setSeconds] = useUrlState("seconds");
  const [focus, setFocus] = useUrlState("focus");
  const volume = {
    pages: positive(pages, USUAL_VOLUME.pages),
    secondsPerCheck: positive(seconds, USUAL_VOLUME.secondsPerCheck),
  };

  const configIds = configs.map(({ id }) => id);
  const measured = configs.filter(({ figure }) => figure);
  const pairs = configs
    .filter(({ standing }) => standing)
    .map((config): Pair => ({ projectId, reference: configs[0], config }));
  const pair = pairs.find(({ config }) => config.id === focus) ?? pairs.at(0);
  const points = configs.flatMap(({ id, title, figure, uploaded }, index): FrontierPoint[] =>
    figure
      ? [
          {
            ...figure,
            id,
            title,
            mark: index === 0 ? "baseline" : "chosen",
            ...(uploaded && { millisecondsPerPage: null }),
          },
        ]
      : [],
  );
  const documents =
    snapshot.testDocuments > 0
      ? formatCount(snapshot.testDocuments, "held-out test document")
      : formatCount(snapshot.evalDocuments, "tuning document");

  return (
    <>
      <PageHeader
        title={
          <>
            Compare<span className="hidden print:inline">: {project.name}</span>
          </>
        }
        description={`On the ${documents} of snapshot ${snapshot.number}, under its scoring rules.${labels.acceptedDrafts > 0 ? ` ${formatPercent(labels.acceptedDrafts / labels.values, 0)} of their labels are drafts accepted unchanged, which favours the drafter.` : ""}`}
        actions={
          measured.length === configs.length && (
            <div className="flex flex-wrap gap-2 print:hidden">
              <LinkButton download href={`/api${compareUrl(projectId, configIds, snapshot.id)}`}>
                <Download aria-hidden /> Every value as CSV
              </LinkButton>
              <Button onClick={() => window.print()}>
                <Printer aria-hidden /> Print report
              </Button>
            </div>
          )
        }
      />
      <div className="mb-4 flex flex-wrap items-end gap-3 print:hidden">
        <LineUp comparison={comparison} offered={offered} />
        <div className="flex gap-3 sm:ml-auto">
          <Input
            label="Pages a month"
            type="number"
            min={1}
            className="w-32"
            defaultValue={volume.pages}
            onChange={({ target }) => setPages(target.value)}
          />
          <Input
            label="Seconds a check"
            type="number"
            min={1}
            className="w-32"
            defaultValue={volume.secondsPerCheck}
            onChange={({ target }) => setSeconds(target.value)}
          />
        </div>
      </div>
      <div className="space-y-4">
        <Unmeasured comparison={comparison} mayTune={project.can.tune} />
        {pairs.map((each) => (
          <Verdict key={each.config.id} pair={each} volume={volume} />
        ))}
        <Caveats comparison={comparison} />
        {pair && (
          <>
            <div className={clsx("grid gap-4", measured.length < 4 ? "xl:grid-cols-2" : "xl:grid-cols-[3fr_2fr]")}>
              <Totals comparison={{ ...comparison, configs: measured }} volume={volume} />
              <FrontierChart
                points={[...points, ...others]}
                height={320}
                description="Every config measured on these documents. Picking the best of many by this chart flatters it."
              />
            </div>
            {pairs.length > 1 && (
              <div className="pt-2 print:hidden">
                <Segmented
                  label="Details of"
                  options={pairs.map(({ config }) => ({ value: config.id, label: config.title }))}
                  value={pair.config.id}
                  onChange={setFocus}
                />
              </div>
            )}
            <Parts by="field" configs={measured} pair={pair} />
            <Parts by="segment" configs={measured} pair={pair} />
            {!pair.reference.uploaded && !pair.config.uploaded && (
              <Card title="What differs" description={`From ${named(pair.reference)} to ${named(pair.config)}.`}>
                <ConfigDiff projectId={projectId} beforeId={pair.reference.id} afterId={pair.config.id} />
              </Card>
            )}
          </>
        )}
      </div>
      {configs.some(({ evaluating }) => evaluating) && <KeepFresh seconds={1} />}
    </>
  );
}
