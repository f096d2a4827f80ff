"use client";

import { Settings2 } from "lucide-react";
import { useState } from "react";
import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Input } from "@/components/ui/field";
import { submitTo } from "@/components/ui/form";
import { useAction } from "@/components/use-action";

export type Improvement = NonNullable<ResultOf<"getImprovement">>;
type Props = { projectId: string; settings: Improvement["settings"] };

const USUAL = { auditPercent: 5, runsAfter: 20 };

function SettingsForm({ projectId, settings, onSaved }: Props & { onSaved(): void }) {
  const { busy, act } = useAction();
  const [audits, setAudits] = useState(settings.auditShare > 0);
  const [runs, setRuns] = useState(settings.runsAfter !== null);
  const save = submitTo(({ number, isTicked }) => {
    const given = {
      setsAside: isTicked("setsAside"),
      auditShare: (number("auditPercent") ?? 0) / 100,
      runsAfter: number("runsAfter"),
      monthlyBudget: number("monthlyBudget") ?? undefined,
    };
    act(() => call("setImprovement", { projectId, ...given }).then(onSaved));
  });
  return (
    <form className="flex flex-col gap-4" onSubmit={save}>
      <Checkbox
        name="setsAside"
        defaultChecked={settings.setsAside}
        label="Set aside documents of another kind"
        hint="They give no values until a reviewer says that they belong here."
      />
      <Checkbox
        checked={audits}
        onChange={({ target }) => setAudits(target.checked)}
        label="Check automated documents at random"
        hint="Those that are picked wait for review too, and give the true error rate."
      />
      {audits && (
        <Input
          label="Percent of automated documents"
          name="auditPercent"
          type="number"
          {...{ min: 0.1, max: 100, step: 0.1, required: true }}
          defaultValue={Math.round(1000 * settings.auditShare) / 10 || USUAL.auditPercent}
          className="ml-6"
        />
      )}
      <Checkbox
        checked={runs}
        onChange={({ target }) => setRuns(target.checked)}
        label="Learn from reviews automatically"
        hint="A run starts after enough corrections, or when new layouts rise. Nothing goes live until you approve it."
      />
      {runs && (
        <div className="ml-6 grid grid-cols-2 gap-3">
          <Input
            label="Corrected documents"
            name="runsAfter"
            type="number"
            {...{ min: 5, max: 10_000, required: true }}
            defaultValue={settings.runsAfter ?? USUAL.runsAfter}
          />
          <Input
            label="US dollars a month"
            hint="With 0, no model is called."
            name="monthlyBudget"
            type="number"
            {...{ min: 0, max: 100_000, step: "any", required: true }}
            defaultValue={settings.monthlyBudget}
          />
        </div>
      )}
      <Button type="submit" variant="primary" busy={busy} className="self-end">
        Save
      </Button>
    </form>
  );
}

export function ImprovementSettings(props: Props) {
  const [open, setOpen] = useState(false);
  const trigger = (
    <Button size="sm">
      <Settings2 aria-hidden />
      Keep watch
    </Button>
  );
  return (
    <Dialog title="Keep watch on new documents" trigger={trigger} open={open} onOpenChange={setOpen}>
      <SettingsForm {...props} onSaved={() => setOpen(false)} />
    </Dialog>
  );
}
