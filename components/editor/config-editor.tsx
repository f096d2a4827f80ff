"use client";

import { useRouter } from "next/navigation";
import { useMemo, useState } from "react";
import { parseDocument } from "yaml";
import { AcceleratorImport } from "@/components/baselines/accelerator-import";
import { call } from "@/components/call";
import { LeftOut } from "@/components/configs/left-out";
import { NotesFields } from "@/components/configs/notes-fields";
import { SpendLimitInput } from "@/components/configs/spend-limit-input";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Checkbox, Input } from "@/components/ui/field";
import { submitTo } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import { useAction } from "@/components/use-action";
import { useUnsavedWarning } from "@/components/use-unsaved-warning";
import { locateProblems } from "@/lib/config/locate-problems";
import { isPaid } from "@/lib/config/models-named";
import { parseConfig } from "@/lib/config/yaml";
import { DEFAULT_SPEND_LIMIT } from "@/lib/providers/budget";
import type { ConfigDraft } from "@/lib/server/configs/draft-config";
import type { Json } from "@/lib/values/json";
import { ConfigForm } from "./config-form";
import { Draft } from "./setting";
import { Trial } from "./trial";
import { withSetting } from "./with-setting";
import { YamlEditor } from "./yaml-editor";

const VIEWS = [
  { value: "form", label: "Form" },
  { value: "yaml", label: "YAML" },
] as const;

/** The YAML's text is the one state. The form reads it and writes into it, and leaves the rest of it as it was. */
function useDraft(text: string, setText: (text: string) => void) {
  return useMemo(() => {
    const problems = locateProblems(text);
    const isReadable = problems.every(({ path }) => path.length > 0);
    const set = (path: string[], value: Json | undefined) => setText(withSetting(text, path, value));
    const config = problems.length === 0 ? parseConfig(text) : null;
    return { problems, isReadable, config, set, values: (isReadable ? parseDocument(text).toJS() : {}) as Json };
  }, [text, setText]);
}

export function ConfigEditor({ projectId, start }: { projectId: string; start: ConfigDraft }) {
  const router = useRouter();
  const { busy, act } = useAction();
  const [text, setText] = useState(start.yaml);
  const [origin, setOrigin] = useState({ version: 0, parentId: start.parent?.id, leftOut: start.leftOut, reason: "" });
  const [view, setView] = useState<"form" | "yaml">("form");
  const [limit, setLimit] = useState(String(DEFAULT_SPEND_LIMIT));
  const draft = useDraft(text, setText);
  const { problems, config } = draft;
  const spendLimit = config && isPaid(config) ? Number(limit) : undefined;
  const saving = start.hasLabels ? "Save and evaluate" : "Save";
  useUnsavedWarning(text !== start.yaml && !busy);

  const save = submitTo((answers) =>
    act(async () => {
      const { parentId, leftOut } = origin;
      const { id: configId } = await call("createConfig", {
        projectId,
        yaml: text,
        parentId,
        leftOut,
        name: answers.text("name"),
        hours: answers.number("hours"),
        reason: answers.text("reason") ?? "",
        spendLimit,
      });
      if (answers.isTicked("pin")) await call("updateConfig", { projectId, configId, pinned: true });
      router.push(`/projects/${projectId}/configs/${configId}`);
    }),
  );

  return (
    <>
      <PageHeader
        back={{ href: `/projects/${projectId}/configs`, label: "Configs" }}
        title={start.parent ? `Edit a copy of ${start.parent.title}` : "New config"}
        actions={
          <AcceleratorImport
            projectId={projectId}
            onImport={({ yaml, leftOut, notes }) => {
              setText(yaml);
              setOrigin({
                version: origin.version + 1,
                parentId: undefined,
                leftOut,
                reason: `Imported from the AWS accelerator. ${notes ?? ""}`.trim().slice(0, 2000),
              });
            }}
          />
        }
      />
      <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
        <div className="min-w-0 space-y-4">
          <LeftOut title="Approximate: this differs from the original" items={origin.leftOut} />
          <Card
            flush
            title="Settings"
            description="The form has the usual ones, and the YAML has them all."
            actions={<Segmented label="Edit as" options={VIEWS} value={view} onChange={setView} />}
          >
            <div key={origin.version}>
              {view === "yaml" ? (
                <YamlEditor initial={text} onChange={setText} />
              ) : draft.isReadable ? (
                <Draft value={draft}>
                  <ConfigForm projectId={projectId} schema={start.schema} />
                </Draft>
              ) : (
                <p className="p-4 text-muted">The form comes back once the YAML can be read.</p>
              )}
            </div>
          </Card>
        </div>
        <div className="min-w-0 space-y-4">
          <Card
            title={saving}
            description={
              start.hasLabels
                ? "It becomes a new version, measured on the tuning set and the test set."
                : "It becomes a new version. It can be measured once two tuning documents are labelled."
            }
          >
            <form className="grid grid-cols-2 gap-3" onSubmit={save}>
              <NotesFields />
              <Input
                key={origin.version}
                label="Why you made it"
                name="reason"
                maxLength={2000}
                defaultValue={origin.reason}
                className="col-span-2"
              />
              {spendLimit !== undefined && (
                <SpendLimitInput
                  hint="Evaluating it calls a model for every labelled document. Each trial below has the same limit."
                  defaultValue={limit}
                  onChange={(event) => setLimit(event.target.value)}
                  className="col-span-2"
                />
              )}
              {problems.length > 0 && (
                <Notice tone="wrong" className="wrap-anywhere col-span-2 space-y-1">
                  {problems.slice(0, 5).map(({ from, path, message }) => (
                    <p key={`${from} ${path} ${message}`}>
                      <span className="font-medium">
                        {path.join(" › ") || `Line ${text.slice(0, from).split("\n").length}`}:
                      </span>{" "}
                      {message}
                    </p>
                  ))}
                </Notice>
              )}
              <div className="col-span-2 flex items-center justify-between gap-3">
                <Checkbox
                  label="Pin as the baseline"
                  name="pin"
                  defaultChecked={start.hasLabels && !start.parent && !start.hasBaseline}
                />
                <Button type="submit" variant="primary" busy={busy} disabled={!config}>
                  {saving}
                </Button>
              </div>
            </form>
          </Card>
          <Trial projectId={projectId} yaml={text} spendLimit={spendLimit} isValid={config !== null} />
        </div>
      </div>
    </>
  );
}
