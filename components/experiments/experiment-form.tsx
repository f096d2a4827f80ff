"use client";

import { FlaskConical } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call } from "@/components/call";
import { NoModel } from "@/components/model-endpoints/no-model";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Input } from "@/components/ui/field";
import { answersOf, submitTo } from "@/components/ui/form";
import { Loaded } from "@/components/ui/loaded";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";
import { formatCount, formatMoney } from "@/lib/format";
import { briefSchema } from "@/lib/optimizer/brief";
import { KNOWLEDGE, type Knowledge } from "@/lib/optimizer/conditions";

const DEFAULTS = briefSchema.parse({});

function Group({ legend, children }: { legend: string; children: ReactNode }) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium text-[13px]">{legend}</legend>
      <div className="wrap-anywhere max-h-40 space-y-1 overflow-y-auto">{children}</div>
    </fieldset>
  );
}

function Form({ projectId, models, onStarted }: { projectId: string; models: string[]; onStarted(): void }) {
  const { busy, act } = useAction();
  const [{ runs, dollars }, setSize] = useState({ runs: 8, dollars: 8 * DEFAULTS.spendLimit });
  function measure(form: HTMLFormElement) {
    const { all, number } = answersOf(form);
    const count = all("agent").length * all("knowledge").length * (number("repeats") ?? 0);
    setSize({ runs: count, dollars: count * (number("spendLimit") ?? 0) });
  }
  const start = submitTo(({ all, number, isTicked }) =>
    act(async () => {
      const ceiling = number("ceiling");
      await call("startExperiment", {
        projectId,
        agentModels: all("agent"),
        knowledge: all("knowledge") as Knowledge[],
        repeats: number("repeats") ?? undefined,
        brief: {
          models: all("pipeline"),
          iterations: number("iterations") ?? undefined,
          spendLimit: number("spendLimit") ?? undefined,
          costPerPage: ceiling === null ? null : ceiling / 1000,
          agent: { searchFirst: isTicked("searchFirst") },
        },
      });
      onStarted();
    }),
  );

  return (
    <form className="space-y-4" onSubmit={start} onChange={(event) => measure(event.currentTarget)}>
      <div className="grid grid-cols-3 gap-4">
        <Group legend="The agent's model">
          {models.map((name, index) => (
            <Checkbox key={name} name="agent" value={name} label={name} defaultChecked={index === 0} />
          ))}
        </Group>
        <Group legend="It may read">
          {Object.entries(KNOWLEDGE).map(([name, { label }]) => (
            <Checkbox key={name} name="knowledge" value={name} label={label} defaultChecked />
          ))}
        </Group>
        <Group legend="Its configs may call">
          {models.map((name) => (
            <Checkbox key={name} name="pipeline" value={name} label={name} />
          ))}
        </Group>
      </div>
      <div className="grid grid-cols-2 gap-4">
        <Input
          label="Repeats of each pairing"
          name="repeats"
          type="number"
          required
          min={1}
          max={10}
          defaultValue={2}
        />
        <Input
          label="Iterations in each run"
          name="iterations"
          type="number"
          required
          min={1}
          max={1000}
          defaultValue={DEFAULTS.iterations}
        />
        <Input
          label="Spending limit of each run ($)"
          name="spendLimit"
          type="number"
          required
          min={0.01}
          step="any"
          defaultValue={DEFAULTS.spendLimit}
        />
        <Input label="Ceiling per 1,000 pages ($)" name="ceiling" type="number" min={0} step="any" placeholder="None" />
      </div>
      <Checkbox
        name="searchFirst"
        label="Start each run from the search's best"
        hint="Otherwise it starts from the names alone, which leaves more for the agents to differ on."
      />
      <div className="flex items-center justify-between gap-4">
        <p role="status" className="font-medium">
          {formatCount(runs, "run")}, spending at most {formatMoney(dollars)} in all.
        </p>
        <Button type="submit" variant="primary" busy={busy} disabled={runs < 2}>
          Start experiment
        </Button>
      </div>
    </form>
  );
}

export function ExperimentForm({ projectId }: { projectId: string }) {
  const [open, setOpen] = useState(false);
  const available = useCall("listModels", open ? { projectId } : null);
  const trigger = (
    <Button>
      <FlaskConical aria-hidden /> New experiment
    </Button>
  );
  return (
    <Dialog
      size="md"
      title="New experiment"
      description="Runs the agent under every pairing that you tick, to show which model and which knowledge make a difference on your documents."
      trigger={trigger}
      open={open}
      onOpenChange={setOpen}
    >
      <Loaded from={available}>
        {({ models, ...lack }) =>
          models.length === 0 ? (
            <NoModel {...lack} />
          ) : (
            <Form projectId={projectId} models={models.map(({ name }) => name)} onStarted={() => setOpen(false)} />
          )
        }
      </Loaded>
    </Dialog>
  );
}
