"use client";

import { Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { call } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import { briefSchema } from "@/lib/optimizer/brief";

const DEFAULTS = briefSchema.parse({});

interface LaunchProps {
  projectId: string;
  /** The config to improve on. Without one the run starts from the schema's names. */
  start?: { id: string; number: number };
}

export function LaunchForm({ projectId, start }: LaunchProps) {
  const router = useRouter();
  const { busy, act } = useAction();

  function launch(form: FormData) {
    const number = (name: string) => Number(form.get(name));
    const brief = {
      target: number("target") / 100,
      iterations: number("iterations"),
      minutes: number("minutes"),
      seed: number("seed"),
    };
    act(async () => {
      const run = await call("startRun", { projectId, brief, startConfigId: start?.id });
      router.push(`/projects/${projectId}/runs/${run.id}`);
    });
  }

  return (
    <Dialog
      title={start ? `Improve on config ${start.number}` : "New run"}
      description="DocTune tries one change at a time on the tuning set and keeps those that help. It stops at the first limit below, or when nothing is left to try."
      trigger={
        <Button variant={start ? "secondary" : "primary"}>
          <Play aria-hidden /> {start ? "Improve in a run" : "New run"}
        </Button>
      }
    >
      <form
        className="grid grid-cols-2 gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          launch(new FormData(event.currentTarget));
        }}
      >
        <Input
          label="Target accuracy (%)"
          name="target"
          type="number"
          required
          min={0}
          max={100}
          step="any"
          defaultValue={DEFAULTS.target * 100}
        />
        <Input
          label="Iterations"
          name="iterations"
          type="number"
          required
          min={0}
          max={1000}
          defaultValue={DEFAULTS.iterations}
        />
        <Input
          label="Time limit (minutes)"
          name="minutes"
          type="number"
          required
          min={1}
          defaultValue={DEFAULTS.minutes}
        />
        <Input
          label="Seed"
          name="seed"
          type="number"
          required
          defaultValue={DEFAULTS.seed}
          hint="The same seed repeats a run."
        />
        <Button type="submit" variant="primary" busy={busy} className="col-span-2 justify-self-end">
          Start run
        </Button>
      </form>
    </Dialog>
  );
}
