import type { ReactNode } from "react";
import { Checkbox, Input, Select, Textarea } from "@/components/ui/field";
import { TEXTRACT } from "@/lib/config/read-settings";
import { type Brief, EDITABLE_PARTS, type EditablePart } from "@/lib/optimizer/brief";
import type { LaunchOptions } from "@/lib/server/runs/get-launch-options";
import { scaled } from "./brief-values";

type Props = { first: Brief; options: LaunchOptions };

const PER_CENT = { type: "number", min: 0, max: 100, step: "any" };

/** Its fields are part of the form whether it is open or not. */
function Fold({
  title,
  summary,
  hidden,
  children,
}: {
  title: string;
  summary: string;
  hidden?: boolean;
  children: ReactNode;
}) {
  return (
    <details
      hidden={hidden}
      className="border-t pt-3"
      onInvalidCapture={(event) => event.currentTarget.setAttribute("open", "")}
    >
      <summary className="cursor-pointer font-medium">
        {title} <span className="font-normal text-muted text-xs">{summary}</span>
      </summary>
      <div className="grid grid-cols-2 gap-4 pt-3">{children}</div>
    </details>
  );
}

function Choices({ legend, hint, children }: { legend: string; hint?: string; children: ReactNode }) {
  return (
    <fieldset className="col-span-2">
      <legend className="font-medium text-[13px]">{legend}</legend>
      {hint && <p className="text-muted text-xs">{hint}</p>}
      <div className="mt-1.5 grid max-h-40 grid-cols-2 gap-x-4 gap-y-1.5 overflow-y-auto p-0.5">{children}</div>
    </fieldset>
  );
}

export function ModelsSection({ first, options, allowed }: Props & { allowed: string[] }) {
  return (
    <Fold
      title="Models and ceilings"
      summary={allowed.length > 0 ? `The pipeline may call ${allowed.join(", ")}` : "The pipeline calls no model"}
    >
      {(options.models.length > 0 || options.textractPrice !== null) && (
        <Choices
          legend="Models that the pipeline may call"
          hint="They are sent your documents, and cost money on every page."
        >
          {options.models.map(({ name, price }) => (
            <Checkbox
              key={name}
              name="models"
              value={name}
              label={name}
              hint={price ? `$${price.input} in, $${price.output} out, a million tokens` : "Price unknown"}
              defaultChecked={first.models.includes(name)}
            />
          ))}
          {options.textractPrice !== null && (
            <Checkbox
              name="models"
              value={TEXTRACT}
              label="Textract"
              hint={`In place of local OCR, at $${options.textractPrice} a page`}
              defaultChecked={first.models.includes(TEXTRACT)}
            />
          )}
        </Choices>
      )}
      <Input
        label="Most cost per 1,000 pages ($)"
        name="costPerThousand"
        type="number"
        min={0}
        step="any"
        placeholder="No ceiling"
        defaultValue={scaled(first.costPerPage, 1000)}
      />
      <Input
        label="Most seconds a page"
        name="secondsPerPage"
        type="number"
        min={0.001}
        step="any"
        placeholder="No ceiling"
        defaultValue={scaled(first.secondsPerPage, 1)}
      />
      {allowed.length > 0 && (
        <Checkbox
          className="col-span-2"
          name="measureAll"
          label="Measure every paid edit on every document"
          hint="Surer, at several times the cost. Otherwise an edit is tried on a few first, and the winner is run in full."
          defaultChecked={first.measureAll}
        />
      )}
    </Fold>
  );
}

export function GuardrailsSection({ first, options: { segments } }: Props) {
  return (
    <Fold title="Guardrails" summary="What may be edited, and a floor for each segment">
      <Choices legend="What may be edited">
        {Object.entries(EDITABLE_PARTS).map(([part, label]) => (
          <Checkbox
            key={part}
            name="editable"
            value={part}
            label={label}
            defaultChecked={first.editable.includes(part as EditablePart)}
          />
        ))}
      </Choices>
      <Input
        label="Floor for every segment (%)"
        name="segmentFloor"
        {...PER_CENT}
        placeholder="None"
        defaultValue={scaled(first.segmentFloor || null, 100)}
        hint={segments.length === 0 && "This project has no segments yet."}
      />
      <Input
        label="Prompts may grow by (characters)"
        name="promptGrowth"
        type="number"
        min={0}
        max={200_000}
        defaultValue={first.promptGrowth}
      />
      {segments.length > 0 && (
        <Choices legend="Floors of single segments (%)">
          {segments.map((segment, index) => (
            <Input
              key={segment}
              label={segment}
              name={`floor-${index}`}
              {...PER_CENT}
              placeholder="As above"
              defaultValue={
                Object.hasOwn(first.segmentFloors, segment) ? scaled(first.segmentFloors[segment], 100) : undefined
              }
            />
          ))}
        </Choices>
      )}
      <p className="col-span-2 text-muted text-xs">
        Always on: no segment may fall behind a rising average, no labelled value may be pasted into a prompt or rule,
        and file names stay hidden.
      </p>
    </Fold>
  );
}

export function AgentSection({ first, optimizer }: { first: Brief; optimizer: Brief["optimizer"] }) {
  return (
    <Fold title="For the agent" summary="Domain notes, principles and what it may read" hidden={optimizer === "search"}>
      <Textarea
        label="Domain notes"
        name="notes"
        maxLength={20_000}
        defaultValue={first.notes}
        hint="What the documents do not say. Experts' answers are added for you."
      />
      <Textarea
        label="Principles"
        name="principles"
        maxLength={20_000}
        defaultValue={first.principles}
        hint="How to choose between changes, such as: prefer a blank to a guess."
      />
      <Checkbox name="skills" label="May read the skills" defaultChecked={first.agent.skills} />
      <Checkbox
        name="source"
        label="May read the pipeline's source"
        hint="This tends to distract it."
        defaultChecked={first.agent.source}
      />
      <Input
        className={optimizer === "agent" ? undefined : "hidden"}
        label="Summarize older turns at (% of its context)"
        name="compactAt"
        type="number"
        min={10}
        max={90}
        hint="No more than 200,000 tokens of a context are counted."
        defaultValue={scaled(first.agent.compactAt, 100)}
      />
      <div className={optimizer === "agent" ? "grid grid-cols-2 gap-3" : "hidden"}>
        <Input
          label="Longest answer, in tokens"
          hint="Its thinking counts too."
          name="maxTokens"
          type="number"
          min={1000}
          max={200_000}
          placeholder="16000"
          defaultValue={first.agent.maxTokens}
        />
        <Select label="Thinking effort" name="effort" defaultValue={first.agent.effort}>
          <option value="">The model's own</option>
          <option value="low">Low</option>
          <option value="medium">Medium</option>
          <option value="high">High</option>
        </Select>
      </div>
    </Fold>
  );
}
