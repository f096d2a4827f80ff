import clsx from "clsx";
import { Check, LoaderCircle, Undo2 } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import type { Reply } from "@/lib/assistant/ask-document";
import type { Step } from "@/lib/assistant/steps";
import type { Source } from "@/lib/documents/page";
import { formatMoney } from "@/lib/format";
import type { Exchange } from "@/lib/server/assistant/conversation";
import { isSamePlace, linkTo } from "./place-link";

export type Citing = { shown?: Source; onShow(citation: Source): void };

const Spinner = () => <LoaderCircle aria-hidden className="mt-0.5 size-3.5 shrink-0 animate-spin" />;

function StepView({ step: { title, result, refused } }: { step: Step }) {
  const Icon = refused ? Undo2 : Check;
  return (
    <li>
      <details>
        <summary className="flex cursor-pointer gap-1.5 hover:text-ink">
          {result === undefined ? (
            <Spinner />
          ) : (
            <Icon aria-label={refused ? "Sent back" : "Done"} className="mt-0.5 size-3.5 shrink-0" />
          )}
          <span className="min-w-0 break-words">{title}</span>
        </summary>
        <p className="mt-1 ml-5 max-h-48 overflow-auto whitespace-pre-wrap break-words rounded bg-subtle p-2">
          {result ?? "Under way…"}
        </p>
      </details>
    </li>
  );
}

function ReplyView({
  reply: { kind, text, citations, skill, badges, cost },
  shown,
  onShow,
}: { reply: Reply } & Citing) {
  const isPlain = kind === "answer" || kind === "fields";
  return (
    <>
      {kind === "transcript" && (
        <pre className="max-h-80 overflow-auto whitespace-pre-wrap break-words rounded border bg-subtle p-2 text-xs">
          {text}
        </pre>
      )}
      {isPlain && <p className="whitespace-pre-wrap break-words">{text}</p>}
      {!isPlain && kind !== "transcript" && <Notice tone={kind === "passages" ? "neutral" : "doubt"}>{text}</Notice>}
      {citations.length > 0 && (
        <ul aria-label={kind === "passages" ? "Passages" : "Citations"} className="space-y-1">
          {citations.map((citation, index) => (
            <li key={index}>
              <a
                href={linkTo(citation)}
                aria-current={isSamePlace(shown, citation) ? "location" : undefined}
                onClick={(event) => {
                  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
                  event.preventDefault();
                  onShow(citation);
                }}
                className="block rounded border px-2 py-1.5 text-xs hover:bg-subtle aria-[current]:border-accent aria-[current]:bg-accent-soft"
              >
                <span className={clsx("break-words text-muted", kind === "passages" ? "line-clamp-4" : "line-clamp-2")}>
                  <span className="font-medium text-accent">Page {citation.page}</span> {citation.text}
                </span>
              </a>
            </li>
          ))}
        </ul>
      )}
      {skill && (
        <p className="flex flex-wrap items-center gap-1.5 text-muted text-xs">
          {badges.map(({ text, isDoubt }) => (
            <Badge key={text} tone={isDoubt ? "doubt" : "neutral"}>
              {text}
            </Badge>
          ))}
          {cost === null ? "Cost unknown" : formatMoney(cost)}
        </p>
      )}
    </>
  );
}

export function ExchangeView({ exchange: { query, steps, reply, error }, ...citing }: { exchange: Exchange } & Citing) {
  const isThinking = !reply && !error && steps.every((step) => step.result !== undefined);
  return (
    <article aria-label={query} className="space-y-2 border-b p-4 last:border-b-0">
      <h2 className="whitespace-pre-wrap break-words font-semibold">{query}</h2>
      <ol aria-label="Steps" className="space-y-1 text-muted text-xs empty:hidden">
        {steps.map((step, index) => (
          <StepView key={index} step={error ? { result: error, refused: true, ...step } : step} />
        ))}
        {isThinking && (
          <li className="flex gap-1.5">
            <Spinner /> Working…
          </li>
        )}
      </ol>
      {reply && <ReplyView reply={reply} {...citing} />}
      {error && <Notice tone="wrong">{error}</Notice>}
    </article>
  );
}
