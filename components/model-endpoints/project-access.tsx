"use client";

import { useState } from "react";
import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Input } from "@/components/ui/field";
import { submitTo } from "@/components/ui/form";
import { Table, Td, Th } from "@/components/ui/table";
import { useAction } from "@/components/use-action";
import { formatMoney } from "@/lib/format";

type Access = ResultOf<"listModelAccess">;
type Project = Access["projects"][number];

function AccessForm({
  project,
  endpoints,
  onSaved,
}: Pick<Access, "endpoints"> & { project: Project; onSaved(): void }) {
  const { busy, act } = useAction();
  const [allEndpoints, setAllEndpoints] = useState(project.allEndpoints);
  const save = submitTo(({ all, number }) =>
    act(async () => {
      const monthlyCap = number("monthlyCap") ?? 0;
      await call("setModelAccess", { projectId: project.id, allEndpoints, endpoints: all("endpoints"), monthlyCap });
      onSaved();
    }),
  );
  return (
    <form className="flex flex-col gap-3" onSubmit={save}>
      <Checkbox
        label="Every endpoint, and those added later"
        checked={allEndpoints}
        onChange={(event) => setAllEndpoints(event.target.checked)}
      />
      {!allEndpoints &&
        endpoints.map(({ reference, name }) => (
          <Checkbox
            key={reference}
            name="endpoints"
            value={reference}
            label={name}
            defaultChecked={project.endpoints.includes(reference)}
          />
        ))}
      <Input
        label="Monthly cap ($)"
        hint={`For all of its calls together. ${formatMoney(project.spent)} is used this month.`}
        name="monthlyCap"
        type="number"
        required
        min={0}
        step="any"
        defaultValue={project.monthlyCap}
      />
      <Button type="submit" variant="primary" busy={busy} className="self-end">
        Save
      </Button>
    </form>
  );
}

/** Which projects may call which endpoints, and for how much. */
export function ProjectAccess({ projects, endpoints }: Access) {
  const [editing, setEditing] = useState<Project>();
  if (endpoints.length === 0 || projects.length === 0) return null;
  const allowedTo = (project: Project) =>
    project.allEndpoints
      ? ["Every endpoint"]
      : endpoints.filter(({ reference }) => project.endpoints.includes(reference)).map(({ name }) => name);
  return (
    <Card
      flush
      title="What each project may use"
      description="A project that an admin of this installation makes starts with every endpoint. Any other starts with none."
      className="mt-4"
    >
      <Table aria-label="Projects">
        <thead>
          <tr>
            <Th>Project</Th>
            <Th>May use</Th>
            <Th numeric>Used this month</Th>
            <Th numeric>Monthly cap</Th>
            <Th aria-label="Actions" />
          </tr>
        </thead>
        <tbody>
          {projects.map((project) => {
            const allowed = allowedTo(project).join(", ");
            return (
              <tr key={project.id}>
                <Td className="wrap-anywhere font-medium">{project.name}</Td>
                <Td className={allowed ? undefined : "text-muted"}>{allowed || "Nothing"}</Td>
                <Td numeric>{formatMoney(project.spent)}</Td>
                <Td numeric>{allowed && formatMoney(project.monthlyCap)}</Td>
                <Td numeric>
                  <Button size="sm" onClick={() => setEditing(project)}>
                    Change
                  </Button>
                </Td>
              </tr>
            );
          })}
        </tbody>
      </Table>
      {editing && (
        <Dialog open title={`What ${editing.name} may use`} onOpenChange={() => setEditing(undefined)}>
          <AccessForm project={editing} endpoints={endpoints} onSaved={() => setEditing(undefined)} />
        </Dialog>
      )}
    </Card>
  );
}
