"use client";

import { Play, TrendingUp } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/loaded";
import { useCall } from "@/components/use-call";
import { BriefForm, type LaunchProps } from "./brief-form";

function LoadedForm(props: LaunchProps) {
  const options = useCall("getLaunchOptions", { projectId: props.projectId });
  return <Loaded from={options}>{(data) => <BriefForm {...props} options={data} />}</Loaded>;
}

export function LaunchForm(props: LaunchProps) {
  const { start, earlier } = props;
  const label = earlier ? "Raise the bar" : start ? "Improve in a run" : "New run";
  const Icon = earlier ? TrendingUp : Play;
  return (
    <Dialog
      size="md"
      title={start && !earlier ? `Improve on config ${start.number}` : label}
      description="DocTune tries one change at a time on the tuning set and keeps those that help. It stops at the first limit below, or when nothing is left to try."
      trigger={
        <Button variant={start ? "secondary" : "primary"}>
          <Icon aria-hidden /> {label}
        </Button>
      }
    >
      <LoadedForm {...props} />
    </Dialog>
  );
}
