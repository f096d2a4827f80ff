"use client";

import { Plug, Plus } from "lucide-react";
import { useState } from "react";
import { call } from "@/components/call";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Table, Td, Th } from "@/components/ui/table";
import { useAction } from "@/components/use-action";
import { formatCount, formatMoney } from "@/lib/format";
import { ASSUMED_PRICE, hasModels, TEXTRACT_PRICE } from "@/lib/providers/endpoint";
import type { Listed } from "./endpoint-form";
import { EndpointForm } from "./endpoint-form";
import { KINDS } from "./kinds";
import { TestResults, type Trials } from "./test-results";

function limitsOf({ concurrency, requestsPerMinute, tokensPerMinute }: Listed["settings"]): string {
  const limits = [
    `${formatCount(concurrency, "call")} at once`,
    requestsPerMinute && `${formatCount(requestsPerMinute, "request")} a minute`,
    tokensPerMinute && `${formatCount(tokensPerMinute, "token")} a minute`,
  ];
  return limits.filter(Boolean).join(" · ");
}

function ModelTable({ models }: Pick<Listed, "models">) {
  return (
    <Table aria-label="Models" className="table-fixed">
      <thead>
        <tr>
          <Th className="w-2/5">Model</Th>
          <Th numeric>Input, a million tokens</Th>
          <Th numeric>Output, a million tokens</Th>
          <Th numeric>Context</Th>
        </tr>
      </thead>
      <tbody>
        {models.map(({ name, price, contextTokens }) => (
          <tr key={name}>
            <Td className="truncate font-medium">{name}</Td>
            <Td numeric>{formatMoney(price?.input ?? null)}</Td>
            <Td numeric>{formatMoney(price?.output ?? null)}</Td>
            <Td numeric>{contextTokens ? formatCount(contextTokens, "token") : "Unknown"}</Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function EndpointCard({ endpoint, onEdit }: { endpoint: Listed; onEdit(): void }) {
  const { id, settings, key, models } = endpoint;
  const { name, transport, url } = settings;
  const testing = useAction();
  const removing = useAction();
  const [trials, setTrials] = useState<Trials>();
  const isPipeline = transport === "pipeline";
  return (
    <Card
      flush
      title={name}
      description={`${KINDS[transport].label} · ${url} · ${key === "none" ? "no key" : "key set"} · ${limitsOf(settings)}`}
      actions={
        <>
          {!id && <Badge>Set by the environment</Badge>}
          <Button
            size="sm"
            busy={testing.busy}
            onClick={() => testing.act(() => call("testEndpoint", { name }).then(setTrials))}
          >
            Test
          </Button>
          {id && (
            <>
              <Button size="sm" onClick={onEdit}>
                Edit
              </Button>
              <Dialog
                title={`Remove ${name}?`}
                description="Its key is deleted. Configs that name its models cannot run until they are set up again."
                trigger={
                  <Button size="sm" variant="danger">
                    Remove
                  </Button>
                }
              >
                <Button
                  variant="danger"
                  busy={removing.busy}
                  onClick={() => removing.act(() => call("removeEndpoint", { id }))}
                >
                  Remove endpoint
                </Button>
              </Dialog>
            </>
          )}
        </>
      }
    >
      {models.length > 0 && <ModelTable models={models} />}
      <div className="flex flex-col gap-1.5 p-3 empty:hidden">
        {isPipeline && <p className="px-1 text-muted">A config uses it with the setting outside.pipeline: {name}.</p>}
        {transport === "textract" && (
          <p className="px-1 text-muted">
            A config uses it with the setting read.ocr: textract, at ${settings.pricePerPage ?? TEXTRACT_PRICE} a page.
          </p>
        )}
        {hasModels(settings) && !id && models.length === 0 && (
          <Notice tone="doubt">
            The server lists no model. Check that it is running, or name its models in OPENAI_MODELS.
          </Notice>
        )}
        {key === "lost" && (
          <Notice tone="wrong">
            Its key was stored under another DOCTUNE_SECRET. Edit it and enter the key again.
          </Notice>
        )}
        {models.some(({ price }) => !price) && (
          <Notice tone="doubt">
            Until a price is set, costs show as unknown, and ${ASSUMED_PRICE.input} a million tokens in and $
            {ASSUMED_PRICE.output} out count toward spending limits. For a model on your own machine, set 0.
          </Notice>
        )}
        {trials && <TestResults trials={trials} />}
      </div>
    </Card>
  );
}

export function Endpoints({ endpoints }: { endpoints: Listed[] }) {
  const [editing, setEditing] = useState<Listed | "new">();
  const add = (
    <Button variant="primary" onClick={() => setEditing("new")}>
      <Plus aria-hidden />
      Add an endpoint
    </Button>
  );
  return (
    <>
      <PageHeader
        title="Models"
        description="Nothing calls a model unasked, and every run that does has a spending limit. Keys are stored encrypted and never shown again."
        actions={endpoints.length > 0 && add}
      />
      <div className="flex flex-col gap-4">
        {endpoints.map((endpoint) => (
          <EndpointCard
            key={endpoint.id ?? endpoint.settings.name}
            endpoint={endpoint}
            onEdit={() => setEditing(endpoint)}
          />
        ))}
        {endpoints.length === 0 && (
          <Card>
            <EmptyState icon={Plug} title="No model is set up" action={add}>
              DocTune works without one. With one, an agent can tune your pipeline, and doubtful values can get a second
              reading. You can also start DocTune with OPENAI_API_KEY, ANTHROPIC_API_KEY or OPENAI_BASE_URL set.
            </EmptyState>
          </Card>
        )}
      </div>
      {editing && (
        <Dialog
          open
          size="md"
          title={editing === "new" ? "Add an endpoint" : `Edit ${editing.settings.name}`}
          onOpenChange={() => setEditing(undefined)}
        >
          <EndpointForm stored={editing === "new" ? undefined : editing} onSaved={() => setEditing(undefined)} />
        </Dialog>
      )}
    </>
  );
}
