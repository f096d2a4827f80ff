"use client";

import { FileInput } from "lucide-react";
import { useState } from "react";
import { call, type ResultOf } from "@/components/call";
import { LeftOut } from "@/components/configs/left-out";
import { NoModel } from "@/components/model-endpoints/no-model";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Select } from "@/components/ui/field";
import { FileChooser } from "@/components/ui/file-chooser";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";
import { formatCount } from "@/lib/format";
import { textOf } from "@/lib/values/parse-json";

type Props = { projectId: string; onImport(imported: ResultOf<"importAccelerator">): void };

function Mapping({ projectId, texts, onImport }: Props & { texts: string[] }) {
  const { busy, act } = useAction();
  const [models, setModels] = useState<Record<string, string>>({});
  const [adoptRules, setAdoptRules] = useState(false);
  const ours = useCall("listModels", { projectId }).data;
  const request = { projectId, texts, models };
  return (
    <Loaded from={useCall("importAccelerator", request, { keepPreviousData: true, shouldRetryOnError: false })}>
      {({ theirModels, leftOut, ruleCount, bringsFields }) => (
        <>
          {ours?.models.length === 0 && <NoModel {...ours} />}
          {theirModels.map((theirs) => (
            <Select
              key={theirs}
              label={`In place of ${theirs}`}
              value={models[theirs] ?? ""}
              onChange={({ target }) => setModels({ ...models, [theirs]: target.value })}
            >
              <option value="">No model: use DocTune's learner</option>
              {ours?.models.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </Select>
          ))}
          {bringsFields ? (
            <Notice tone="accent">
              This project has no fields yet, so it gets them from this file, with their comparators and weights.
            </Notice>
          ) : (
            ruleCount > 0 && (
              <Checkbox
                label={`Score this project by its comparators and weights (${formatCount(ruleCount, "field")})`}
                hint="This changes how every config is scored from the next snapshot on. Earlier figures stay as they are."
                checked={adoptRules}
                onChange={({ target }) => setAdoptRules(target.checked)}
              />
            )
          )}
          <LeftOut title="What has no counterpart, and makes the config approximate" items={leftOut} />
          <Button
            variant="primary"
            className="self-end"
            busy={busy}
            onClick={() =>
              act(async () =>
                onImport(await call("importAccelerator", { ...request, adoptRules: adoptRules || bringsFields })),
              )
            }
          >
            Open in the editor
          </Button>
        </>
      )}
    </Loaded>
  );
}

export function AcceleratorImport({ projectId, onImport }: Props) {
  const [open, setOpen] = useState(false);
  const [chosen, setChosen] = useState<{ names: string; texts: string[] }>();
  const { busy, act } = useAction();
  async function read(files: File[]) {
    const texts = await Promise.all(
      files.map(async (file) => textOf(new Uint8Array(await file.arrayBuffer()), file.name)),
    );
    setChosen({ names: files.map(({ name }) => name).join(", "), texts });
  }
  const trigger = (
    <Button>
      <FileInput aria-hidden /> Import from the AWS accelerator
    </Button>
  );
  return (
    <Dialog
      size="md"
      title="Import from the AWS accelerator"
      description="A config of the GenAI IDP Accelerator. If it inherits its prompts, add the system-defaults files too."
      trigger={trigger}
      open={open}
      onOpenChange={setOpen}
    >
      <div className="flex flex-col gap-4">
        <FileChooser
          multiple
          label="Accelerator YAML"
          prompt="Drop its YAML here"
          chosen={chosen?.names}
          busy={busy}
          onFiles={(files) => act(() => read(files))}
        />
        {chosen && (
          <Mapping
            key={chosen.names}
            projectId={projectId}
            texts={chosen.texts}
            onImport={(imported) => {
              onImport(imported);
              setOpen(false);
            }}
          />
        )}
      </div>
    </Dialog>
  );
}
