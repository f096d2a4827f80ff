import { useRouter } from "next/navigation";
import { useState } from "react";
import type { ResultOf } from "@/components/call";
import { call } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Checkbox, Input, Select } from "@/components/ui/field";
import { submitTo } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { messageOf } from "@/lib/errors";
import { type EndpointSettings, hasModels, TEXTRACT_PRICE } from "@/lib/providers/endpoint";
import { KINDS } from "./kinds";
import { ModelRows, NumberInput } from "./model-rows";
import { TestResults, type Trials } from "./test-results";

export type Listed = ResultOf<"listEndpoints">[number];

type Draft = Pick<EndpointSettings, "name" | "transport" | "url" | "models"> & Partial<EndpointSettings>;

const MOST_FILLED_IN = 5;

const LIMITS = [
  ["concurrency", "Calls at once", "8"],
  ["requestsPerMinute", "Requests a minute", "No limit"],
  ["tokensPerMinute", "Tokens a minute", "No limit"],
  ["timeoutSeconds", "Time-out, seconds", "600"],
] as const;

const draftOf = (transport: Draft["transport"]): Draft => ({
  name: "",
  url: "",
  models: [{ name: "" }],
  ...KINDS[transport].start,
  transport,
});

export function EndpointForm({ stored, onSaved }: { stored?: Listed; onSaved(): void }) {
  const router = useRouter();
  const [draft, setDraft] = useState<Draft>(stored?.settings ?? draftOf("responses"));
  const [key, setKey] = useState("");
  const [listed, setListed] = useState<string[]>([]);
  const [state, setState] = useState<{ busy?: string; error?: string; trials?: Trials }>({});
  const set = (change: Partial<Draft>) => setDraft((current) => ({ ...current, ...change }));
  const { transport } = draft;
  const named = draft.models.filter(({ name }) => name.trim());
  const form = { id: stored?.id ?? undefined, settings: { ...draft, models: named }, key: key || undefined };

  async function perform(busy: string, work: () => Promise<Trials | undefined>) {
    setState({ busy });
    setState(
      await work().then(
        (trials) => ({ trials }),
        (error) => ({ error: messageOf(error) }),
      ),
    );
  }

  const find = () =>
    perform("find", async () => {
      const names = await call("findEndpointModels", {
        ...form,
        settings: { ...form.settings, name: draft.name || "The server" },
      });
      if (names.length === 0) throw new Error("The server lists no model. Type its name.");
      setListed(names);
      const fresh = names.filter((name) => !named.some((model) => model.name === name));
      set({ models: [...named, ...(fresh.length <= MOST_FILLED_IN ? fresh : [""]).map((name) => ({ name }))] });
    });

  const save = () =>
    perform("save", async () => {
      await call("saveEndpoint", form);
      router.refresh();
      onSaved();
    });

  return (
    <form className="flex flex-col gap-4" onSubmit={submitTo(save)}>
      <div className="grid grid-cols-2 gap-3">
        <Select
          label="Kind"
          value={transport}
          disabled={Boolean(stored)}
          onChange={({ target }) => setDraft(draftOf(target.value as Draft["transport"]))}
        >
          {Object.entries(KINDS).map(([value, { label }]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
        <Input label="Name" required value={draft.name} onChange={({ target }) => set({ name: target.value })} />
      </div>
      <Input
        label="Address"
        type="url"
        required
        placeholder={KINDS[transport].example}
        hint={KINDS[transport].hint}
        value={draft.url}
        onChange={({ target }) => set({ url: target.value })}
      />
      <Input
        label="Key"
        type="password"
        autoComplete="new-password"
        placeholder={
          stored?.key === "set"
            ? "Leave empty to keep the stored key"
            : KINDS[transport].keyHint
              ? undefined
              : "Leave empty if it needs none"
        }
        hint={KINDS[transport].keyHint}
        value={key}
        onChange={({ target }) => setKey(target.value)}
      />

      {transport === "textract" && (
        <NumberInput
          label="Price of a page, in dollars"
          hint="Of DetectDocumentText in your region. It counts toward spending limits and a config's cost."
          step="any"
          placeholder={String(TEXTRACT_PRICE)}
          value={draft.pricePerPage}
          onChange={(pricePerPage) => set({ pricePerPage })}
        />
      )}
      {transport === "pipeline" && (
        <NumberInput
          label="Most that one call can cost, in dollars"
          hint="Set aside from a run's spending limit before each call, and kept if the answer states no cost."
          step="any"
          placeholder="0.10"
          value={draft.mostPerCall}
          onChange={(mostPerCall) => set({ mostPerCall })}
        />
      )}
      {hasModels(draft) && (
        <div className="flex flex-col gap-2">
          <ModelRows models={draft.models} onChange={(models) => set({ models })} />
          <datalist id="listed-models">
            {listed.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
          <div className="flex items-center gap-2">
            <Button size="sm" onClick={() => set({ models: [...draft.models, { name: "" }] })}>
              Add a model
            </Button>
            {transport !== "bedrock" && (
              <Button size="sm" busy={state.busy === "find"} onClick={find}>
                Ask the server
              </Button>
            )}
            <p className="text-muted text-xs">
              {listed.length > MOST_FILLED_IN
                ? `It has ${listed.length} models: type to choose one.`
                : "Put the most capable first. For a local model, set the prices to 0."}
            </p>
          </div>
        </div>
      )}

      <div className="grid grid-cols-4 gap-2">
        {LIMITS.map(([name, label, placeholder]) => (
          <NumberInput
            key={name}
            label={label}
            placeholder={placeholder}
            min={1}
            value={draft[name]}
            onChange={(value) => set({ [name]: value })}
          />
        ))}
      </div>
      {hasModels(draft) && transport !== "anthropic" && (
        <Input
          label="Embedding model"
          placeholder="Optional. It lets questions about a document find passages by meaning."
          value={draft.embeddingModel?.name ?? ""}
          onChange={({ target }) =>
            set({ embeddingModel: target.value ? { ...draft.embeddingModel, name: target.value } : undefined })
          }
        />
      )}
      {draft.embeddingModel && transport !== "bedrock" && (
        <Checkbox
          label="It also embeds images, so pages can be found by their look"
          checked={draft.embeddingModel.takesImages ?? false}
          onChange={({ target }) =>
            set({ embeddingModel: { name: "", ...draft.embeddingModel, takesImages: target.checked } })
          }
        />
      )}

      {state.error && (
        <Notice tone="wrong" className="whitespace-pre-line">
          {state.error}
        </Notice>
      )}
      {state.trials && <TestResults trials={state.trials} />}
      <div className="flex justify-end gap-2">
        <Button
          busy={state.busy === "test"}
          onClick={({ currentTarget }) =>
            currentTarget.form?.reportValidity() && perform("test", () => call("testEndpoint", { form }))
          }
        >
          Test
        </Button>
        <Button type="submit" variant="primary" busy={state.busy === "save"}>
          Save
        </Button>
      </div>
    </form>
  );
}
