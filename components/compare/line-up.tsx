"use client";

import { X } from "lucide-react";
import { useRouter } from "next/navigation";
import { Evaluate } from "@/components/configs/config-actions";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { ComparisonView } from "@/lib/server/compare/compare-configs";
import { compareUrl } from "./compare-url";

const MOST_COMPARED = 6;

/** Chooses the configs, and the snapshot that they are all read on. */
export function LineUp({
  comparison: { projectId, configs, snapshot, snapshots },
  offered,
}: {
  comparison: ComparisonView;
  offered: { id: string; title: string }[];
}) {
  const router = useRouter();
  const ids = configs.map(({ id }) => id);
  const show = (configIds: string[], snapshotId?: string) =>
    router.replace(compareUrl(projectId, configIds, snapshotId), { scroll: false });
  const optionsBesides = (taken: string[]) =>
    offered
      .filter(({ id }) => !taken.includes(id))
      .map(({ id, title }) => (
        <option key={id} value={id}>
          {title}
        </option>
      ));
  return (
    <>
      {configs.map(({ id, title }, index) => (
        <div key={id} className="flex items-end">
          <Select
            label={index === 0 ? "Reference" : "Against"}
            className={configs.length > 2 ? "w-44 xl:w-60" : "w-56 xl:w-60"}
            value={id}
            onChange={({ target }) =>
              show(ids.map((each) => (each === id ? target.value : each === target.value ? id : each)))
            }
          >
            {!offered.some((each) => each.id === id) && <option value={id}>{title}</option>}
            {optionsBesides([])}
          </Select>
          {configs.length > 2 && (
            <Button
              variant="ghost"
              className="px-1!"
              aria-label={`Remove ${title}`}
              onClick={() => show(ids.toSpliced(index, 1))}
            >
              <X aria-hidden />
            </Button>
          )}
        </div>
      ))}
      {configs.length < MOST_COMPARED && optionsBesides(ids).length > 0 && (
        <Select
          label="Add a config"
          hideLabel
          className="w-24"
          value=""
          onChange={({ target }) => show([...ids, target.value])}
        >
          <option value="">Add…</option>
          {optionsBesides(ids)}
        </Select>
      )}
      {snapshots.length > 1 && (
        <Select
          label="Snapshot"
          className="w-28"
          value={snapshot.id}
          onChange={({ target }) => show(ids, target.value)}
        >
          {snapshots.map(({ id, number }, index) => (
            <option key={id} value={id}>
              {number}
              {index === 0 && ", newest"}
            </option>
          ))}
        </Select>
      )}
    </>
  );
}

/** Says which configs have no figure on the snapshot, since one from another snapshot is never shown in its place. */
export function Unmeasured({
  comparison: { projectId, configs, snapshot },
  mayTune,
}: {
  comparison: ComparisonView;
  mayTune: boolean;
}) {
  return configs
    .filter(({ figure }) => !figure)
    .map(({ id, title, paid, evaluating, failure }) => (
      <Notice key={id} tone="doubt" className="flex items-center justify-between gap-4">
        {title} has not been measured on snapshot {snapshot.number}, and figures from other labels or rules cannot be
        compared. {failure}
        {mayTune && (
          <Evaluate projectId={projectId} configId={id} snapshotId={snapshot.id} paid={paid} evaluating={evaluating}>
            {`Measure it on snapshot ${snapshot.number}`}
          </Evaluate>
        )}
      </Notice>
    ));
}
