import { MessageCircleQuestion } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Input } from "@/components/ui/field";
import type { Passage } from "@/lib/documents/search/passages";
import { ExchangeView } from "./exchange-view";
import { useConversation } from "./use-conversation";

interface AskPanelProps {
  url: string;
  /** Says why no model will answer, when none will. */
  notice?: ReactNode;
  shown?: Passage;
  onShow(citation: Passage): void;
}

export function AskPanel({ url, notice, ...citing }: AskPanelProps) {
  const { exchanges, ask, isBusy, stop } = useConversation(url);
  const [query, setQuery] = useState("");
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (exchanges.length > 0) list.current?.lastElementChild?.scrollIntoView({ block: "start" });
  }, [exchanges]);

  return (
    <>
      <div ref={list} aria-live="polite" className="min-h-0 flex-1 overflow-y-auto">
        {exchanges.length === 0 && (
          <div className="p-4">
            <EmptyState icon={MessageCircleQuestion} title="Ask about this document">
              {notice
                ? "Without a model, a question finds the passages that match it best."
                : "Ask a question, have things counted, name fields to copy out, or have a page transcribed."}
            </EmptyState>
            {notice}
          </div>
        )}
        {exchanges.map((exchange, index) => (
          <ExchangeView key={index} exchange={exchange} {...citing} />
        ))}
      </div>
      <form
        className="flex gap-2 border-t p-3"
        onSubmit={(event) => {
          event.preventDefault();
          if (isBusy || !query.trim()) return;
          ask(query.trim());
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
        {isBusy && <Button onClick={stop}>Stop</Button>}
        <Button type="submit" variant="primary" disabled={isBusy || !query.trim()}>
          Ask
        </Button>
      </form>
    </>
  );
}
