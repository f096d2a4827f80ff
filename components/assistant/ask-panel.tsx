import { MessageCircleQuestion } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { messageOf } from "@/lib/errors";
import { type Citing, ExchangeView } from "./exchange-view";
import { type DocumentIds, useConversation } from "./use-conversation";

interface AskPanelProps extends Citing {
  ids: DocumentIds;
  /** Whether the conversation is stored. A viewer's is not. */
  isKept: boolean;
  /** Says why no model will answer, when none will. */
  notice?: ReactNode;
}

const complain = (failure: unknown) => toast.error(messageOf(failure));

export function AskPanel({ ids, isKept, notice, ...citing }: AskPanelProps) {
  const { exchanges, error, isLoaded, isBusy, ask, stop, clear } = useConversation(ids, isKept);
  const [query, setQuery] = useState("");
  const [isClearing, setClearing] = useState(false);
  const list = useRef<HTMLDivElement>(null);
  const last = exchanges.at(-1);
  const progress = last && `${last.id} ${last.steps.length} ${isBusy}`;
  useEffect(() => {
    if (progress) list.current?.lastElementChild?.scrollIntoView({ block: "start" });
  }, [progress]);

  return (
    <>
      <div ref={list} aria-live="polite" className="min-h-0 flex-1 overflow-y-auto">
        {error && (
          <Notice tone="wrong" className="m-4">
            {error.message}
          </Notice>
        )}
        {isLoaded && exchanges.length === 0 && (
          <div className="p-4">
            <EmptyState icon={MessageCircleQuestion} title="Ask about this document">
              {notice
                ? "Without a model, a question finds the passages that match it best."
                : "Ask a question, have things counted, name fields to copy out, or have a page transcribed."}
            </EmptyState>
            {notice}
          </div>
        )}
        {exchanges.map((exchange) => (
          <ExchangeView key={exchange.id} exchange={exchange} {...citing} />
        ))}
      </div>
      {isKept && last && !isBusy && (
        <div className="flex items-center justify-end gap-2 border-t px-3 py-1 text-muted text-xs">
          {isClearing ? (
            <>
              Delete these questions and their answers?
              <Button
                size="sm"
                variant="danger"
                onClick={() =>
                  clear()
                    .catch(complain)
                    .then(() => setClearing(false))
                }
              >
                Delete
              </Button>
              <Button size="sm" onClick={() => setClearing(false)}>
                Keep
              </Button>
            </>
          ) : (
            <Button size="sm" variant="ghost" onClick={() => setClearing(true)}>
              Start again
            </Button>
          )}
        </div>
      )}
      <form
        className="flex gap-2 border-t p-3"
        onSubmit={(event) => {
          event.preventDefault();
          if (isBusy || !query.trim()) return;
          ask(query.trim()).catch((failure) => {
            setQuery(query);
            complain(failure);
          });
          setQuery("");
        }}
      >
        <Input
          label="Question"
          hideLabel
          className="min-w-0 flex-1"
          placeholder="What is the total due?"
          maxLength={4000}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        {isBusy && isKept && <Button onClick={() => stop().catch(complain)}>Stop</Button>}
        <Button type="submit" variant="primary" disabled={isBusy || !query.trim()}>
          Ask
        </Button>
      </form>
    </>
  );
}
