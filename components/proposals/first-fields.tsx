"use client";

import { FileSearch, Sparkles } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";
import { formatCount } from "@/lib/format";
import type { Proposal } from "@/lib/proposals/proposal";
import { TEMPLATES } from "@/lib/proposals/templates";
import type { Field, Schema } from "@/lib/schema/schema";
import { ProposalList } from "./proposal-list";

/** Offers a project with no fields those that its documents seem to have, or a template's. */
export function FirstFields({ projectId, schema }: { projectId: string; schema: Schema }) {
  const router = useRouter();
  const [source, setSource] = useState("");
  const [byModel, setByModel] = useState<ResultOf<"proposeFields">>();
  const own = useCall("proposeFields", { projectId }, { shouldRetryOnError: false, revalidateOnReconnect: false });
  const model = useCall("listModels", { projectId }).data?.models[0]?.name;
  const { busy, act } = useAction();
  const template = TEMPLATES.find(({ label }) => label === source);
  const proposed = byModel ?? own.data;

  async function accept(fields: Field[]) {
    await call("saveSchema", { projectId, before: schema, schema: { ...schema, task: "extraction", fields } });
    router.refresh();
  }
  const list = (key: string, proposals: Proposal[]) => <ProposalList key={key} proposals={proposals} accept={accept} />;

  function fromDocuments() {
    if (proposed?.proposals.length) return list(byModel ? "model" : `own ${proposed.documents}`, proposed.proposals);
    if (proposed) {
      return (
        <EmptyState icon={FileSearch} title="No fields were found">
          {proposed.documents === 0 ? "The tuning set has no readable document of up to 50 pages. " : ""}
          Choose a template above, or write your own fields.
        </EmptyState>
      );
    }
    if (own.error) {
      return (
        <Notice tone="wrong" className="m-4 flex items-center justify-between gap-4">
          No fields could be proposed. {own.error.message}
          <Button size="sm" busy={own.isValidating} onClick={() => own.mutate()}>
            Try again
          </Button>
        </Notice>
      );
    }
    return (
      <EmptyState title="Reading your documents" action={<Progress label="Reading" className="w-56" />}>
        Scans take a few seconds a page.
      </EmptyState>
    );
  }

  const basis = proposed?.documents ? `From ${formatCount(proposed.documents, "document")} of the tuning set. ` : "";
  return (
    <Card
      flush
      title={template ? `${template.label} template` : "Proposed fields"}
      description={`${template ? "" : basis}Tick the fields that you want, and rename any.`}
      actions={
        <>
          {model && !template && !byModel && !!proposed?.documents && (
            <Button
              busy={busy}
              title={`Send the text of up to three documents to ${model}`}
              onClick={() => act(async () => setByModel(await call("proposeFields", { projectId, model })))}
            >
              {!busy && <Sparkles aria-hidden />} Ask a model
            </Button>
          )}
          <Select label="Start from" hideLabel value={source} onChange={(event) => setSource(event.target.value)}>
            <option value="">From your documents</option>
            {TEMPLATES.map(({ label }) => (
              <option key={label} value={label}>
                Template: {label}
              </option>
            ))}
          </Select>
        </>
      }
    >
      {template
        ? list(
            source,
            template.fields.map((field) => ({ field, examples: [], isLikely: true })),
          )
        : fromDocuments()}
    </Card>
  );
}
