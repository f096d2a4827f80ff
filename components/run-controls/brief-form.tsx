"use client";

import { union } from "es-toolkit";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { call } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import { type Brief, briefSchema } from "@/lib/optimizer/brief";
import { HOW_TO_ADD_A_MODEL } from "@/lib/providers/model-error";
import type { LaunchOptions } from "@/lib/server/runs/get-launch-options";
import { AgentSection, GuardrailsSection, ModelsSection } from "./brief-sections";
import { briefFrom, FROM_NAMES, scaled } from "./brief-values";
import { CostEstimate } from "./cost-estimate";

export interface LaunchProps {
  projectId: string;
  /** The config to improve on, where the form is opened from one. */
  start?: { id: string; number: number };
  /** The brief to begin with, where a run is continued. */
  earlier?: Brief;
}

const HINTS = {
  search: "Tries the edits that it knows. Needs no model.",
  agent: "A model studies the errors and writes its own edits. It is sent parts of your tuning documents.",
  outside: "The run waits for a coding agent to open it through doctune mcp.",
};

function firstBrief({ start, earlier }: LaunchProps, { models, configs }: LaunchOptions): Brief {
  const brief = earlier ?? briefSchema.parse(models.length > 0 ? { optimizer: "agent" } : {});
  const model = (models.find(({ name }) => name === brief.agent.model) ?? models.at(0))?.name;
  return {
    ...brief,
    optimizer: brief.optimizer === "agent" && !model ? "search" : brief.optimizer,
    agent: { ...brief.agent, model },
    models: union(brief.models, configs.find(({ id }) => id === start?.id)?.models ?? []),
  };
}

export function BriefForm({ options, ...props }: LaunchProps & { options: LaunchOptions }) {
  const { projectId, start } = props;
  const router = useRouter();
  const { busy, act } = useAction();
  const [first] = useState(() => firstBrief(props, options));
  const [{ brief, repeats }, setAsked] = useState({ brief: first, repeats: 1 });
  const hasModels = options.models.length > 0;
  const pays = brief.optimizer === "agent" || brief.models.length > 0;

  function read(element: HTMLFormElement) {
    const form = new FormData(element);
    const chosen = String(form.get("start") ?? "");
    return {
      parsed: briefFrom(form, options.segments),
      repeats: Number(form.get("repeats")) || 1,
      startConfigId: start?.id ?? (chosen === FROM_NAMES ? undefined : chosen || undefined),
    };
  }

  return (
    <form
      className="space-y-4"
      onChange={(event) => {
        const { parsed, repeats } = read(event.currentTarget);
        if (parsed.success) setAsked({ brief: parsed.data, repeats });
      }}
      onSubmit={(event) => {
        event.preventDefault();
        const { parsed, ...request } = read(event.currentTarget);
        act(async () => {
          if (!parsed.success) throw new Error(parsed.error.issues[0].message);
          const run = await call("startRun", { projectId, brief: parsed.data, ...request });
          router.push(`/projects/${projectId}/runs/${run.id}`);
        });
      }}
    >
      <div className="grid grid-cols-2 gap-4">
        <Select label="Optimizer" name="optimizer" defaultValue={first.optimizer} hint={HINTS[brief.optimizer]}>
          <option value="search">The search</option>
          <option value="agent" disabled={!hasModels}>
            The agent{hasModels ? "" : " (needs a model)"}
          </option>
          <option value="outside">An outside agent</option>
        </Select>
        {brief.optimizer === "agent" && (
          <Select
            label="The agent's model"
            name="model"
            defaultValue={first.agent.model}
            hint="Choose a capable one: a weak model fails to optimize at all."
          >
            {options.models.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        )}
        {!hasModels && (
          <p className="self-center text-muted text-xs">
            {options.isWithheld
              ? "This project may not use any model, so the built-in agent cannot run. An admin of this installation can allow one on the Models page."
              : `No model is set up, so the built-in agent cannot run. ${HOW_TO_ADD_A_MODEL}`}
          </p>
        )}
      </div>
      <div className="grid grid-cols-4 gap-4">
        <Input
          label={brief.aim === "accuracy" ? "Target accuracy (%)" : "Target automated (%)"}
          name="target"
          type="number"
          required
          min={0}
          max={100}
          step="any"
          defaultValue={scaled(first.target, 100)}
        />
        <Input
          label="Iterations"
          name="iterations"
          type="number"
          required
          min={0}
          max={1000}
          defaultValue={first.iterations}
        />
        <Input
          label="Time limit (minutes)"
          name="minutes"
          type="number"
          required
          min={1}
          defaultValue={first.minutes}
        />
        <Input
          label="Spending limit ($)"
          name="spendLimit"
          type="number"
          min={0}
          step="any"
          disabled={!pays && !start}
          defaultValue={first.spendLimit}
        />
        <Select label="Aim at" name="aim" className="col-span-2" defaultValue={first.aim}>
          <option value="accuracy">The most values right</option>
          <option value="automation">The most values that need no review</option>
        </Select>
        <Select label="Start from" name="start" className="col-span-2" disabled={Boolean(start)}>
          {start && <option>Config {start.number}</option>}
          <option value="">
            {brief.optimizer === "search" ? "The names in the schema" : "The search's best (free)"}
          </option>
          {brief.optimizer !== "search" && <option value={FROM_NAMES}>The names in the schema</option>}
          {options.configs.map(({ id, number, name }) => (
            <option key={id} value={id}>
              Config {number}: {name}
            </option>
          ))}
        </Select>
        <Input label="Best of (runs)" name="repeats" type="number" required min={1} max={10} defaultValue={1} />
        <Input label="Seed" name="seed" type="number" required defaultValue={first.seed} />
      </div>
      <ModelsSection first={first} options={options} allowed={brief.models} />
      <GuardrailsSection first={first} options={options} />
      <AgentSection first={first} optimizer={brief.optimizer} />
      <div className="flex items-end gap-4 border-t pt-4">
        <div className="min-w-0 flex-1 self-center">
          <CostEstimate brief={brief} options={options} repeats={repeats} />
        </div>
        <Button type="submit" variant="primary" busy={busy}>
          {repeats > 1 ? `Start ${repeats} runs` : "Start run"}
        </Button>
      </div>
    </form>
  );
}
