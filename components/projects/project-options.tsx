"use client";

import { SlidersHorizontal } from "lucide-react";
import { useRouter } from "next/navigation";
import { useOptimistic, useState } from "react";
import { toast } from "sonner";
import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Input, Select } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import { formatCount } from "@/lib/format";
import { headingOf } from "@/lib/labels/describe";
import { slotsUnder } from "@/lib/labels/places";
import type { SegmentBy } from "@/lib/labels/segments";
import { RetentionForm } from "./retention-form";

type Project = ResultOf<"getProject">;

const segmentByOf = (choice: string): SegmentBy =>
  choice === "given" || choice === "layout" ? { by: choice } : { by: "field", place: choice };

export function ProjectOptions({ project: saved }: { project: Project }) {
  const { busy, act } = useAction();
  const [project, show] = useOptimistic(saved, (shown, change: Partial<Project>) => ({ ...shown, ...change }));
  const { id: projectId, segmentBy } = project;

  const update = (change: Partial<Pick<Project, "name" | "segmentBy" | "blindTest">>) =>
    act(() => {
      show(change);
      return call("updateProject", { projectId, ...change });
    });

  async function splitAgain(form: FormData) {
    const { moved } = await call("splitAgain", { projectId, seed: Number(form.get("seed")) });
    toast(`${formatCount(moved, "document")} changed sides.`);
  }

  const trigger = (
    <Button>
      <SlidersHorizontal aria-hidden /> Options
    </Button>
  );
  return (
    <Dialog title="Project options" trigger={trigger}>
      <div className="flex flex-col gap-5">
        <Input
          label="Name"
          defaultValue={project.name}
          maxLength={120}
          onBlur={({ target: { value: name } }) => name !== project.name && update({ name })}
        />
        <Select
          label="Segments"
          hint="Accuracy is reported for each segment, so that one vendor cannot hide behind the average."
          value={segmentBy.by === "field" ? segmentBy.place : segmentBy.by}
          onChange={(event) => update({ segmentBy: segmentByOf(event.target.value) })}
        >
          <option value="given">From an imported column, or set in the list</option>
          <option value="layout">By layout, found automatically</option>
          {slotsUnder(project.schema.fields)
            .filter(({ field }) => field.kind !== "list")
            .map(({ place, names }) => (
              <option key={place} value={place}>
                By the field “{headingOf(names)}”
              </option>
            ))}
        </Select>
        <Checkbox
          label="Label test documents blind"
          hint="They get no drafts. People tend to accept a draft, which flatters whatever made it."
          checked={project.blindTest}
          onChange={(event) => update({ blindTest: event.target.checked })}
        />
        <form action={(form) => act(() => splitAgain(form))} className="flex items-start gap-2 border-t pt-4">
          <Input
            name="seed"
            label="Seed of the split"
            type="number"
            required
            defaultValue={1}
            hint="Draws both sets afresh. Configs that were tuned before may have seen the new test documents."
          />
          <Button type="submit" className="mt-6" disabled={busy}>
            Split again
          </Button>
        </form>
        {project.can.manage && <RetentionForm projectId={projectId} />}
        {project.can.manage && <DeleteProject project={project} />}
      </div>
    </Dialog>
  );
}

function DeleteProject({ project }: { project: Project }) {
  const router = useRouter();
  const { busy, act } = useAction();
  const [typed, setTyped] = useState("");
  return (
    <div className="flex items-start gap-2 border-t pt-4">
      <Input
        label="To delete the project, type its name"
        hint="Its documents, labels, configs and runs go for good."
        className="flex-1"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <Button
        variant="danger"
        className="mt-6"
        busy={busy}
        disabled={typed.trim() !== project.name}
        onClick={() => act(() => call("deleteProject", { projectId: project.id }).then(() => router.push("/")))}
      >
        Delete project
      </Button>
    </div>
  );
}
