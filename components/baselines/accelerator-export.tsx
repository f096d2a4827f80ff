"use client";

import { Download } from "lucide-react";
import { LeftOut } from "@/components/configs/left-out";
import { Button, LinkButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/loaded";
import { useCall } from "@/components/use-call";

type Ids = { projectId: string; configId: string };

function Export(ids: Ids) {
  return (
    <Loaded from={useCall("exportAccelerator", ids)}>
      {({ number, yaml, lost }) => (
        <div className="flex flex-col gap-4">
          <LeftOut title="What is lost on the way" items={lost} />
          <LinkButton
            variant="primary"
            className="self-end"
            download={`config-${number}-accelerator.yaml`}
            href={`data:application/yaml;charset=utf-8,${encodeURIComponent(yaml)}`}
          >
            <Download aria-hidden /> Download YAML
          </LinkButton>
        </div>
      )}
    </Loaded>
  );
}

export function AcceleratorExport(ids: Ids) {
  return (
    <Dialog
      size="md"
      title="Export for the AWS accelerator"
      description="Its classes, descriptions and prompts, with this project's comparators and weights."
      trigger={<Button size="sm">Export for the AWS accelerator</Button>}
    >
      <Export {...ids} />
    </Dialog>
  );
}
