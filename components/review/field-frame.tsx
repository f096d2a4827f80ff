"use client";

import { Check, CircleHelp, EyeOff, Pencil, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { formatPercent } from "@/lib/format";
import { textOf } from "@/lib/labels/describe";
import type { Entry } from "@/lib/labels/label";
import { isWithin } from "@/lib/labels/places";
import { edited } from "@/lib/review/edits";
import { isDoubtful } from "@/lib/review/teaching-order";
import { readDate, writeDate } from "@/lib/values/dates";
import type { Scalar } from "@/lib/values/json";
import { FieldNotes } from "./field-notes";
import { useReview } from "./review-state";

function StateBadge({ entry }: { entry: Entry | undefined }) {
  const badge = (tone: "neutral" | "accent" | "good" | "doubt", icon: ReactNode, text: string) => (
    <Badge tone={tone}>
      {icon}
      {text}
    </Badge>
  );
  if (!entry) return null;
  if (entry.state === "confirmed") return badge("good", <Check aria-hidden />, "Confirmed");
  if (entry.state === "illegible") return badge("neutral", <EyeOff aria-hidden />, "Illegible");
  if (entry.state === "unclear") return badge("doubt", <CircleHelp aria-hidden />, "Needs clarification");
  if (entry.origin !== "draft") return badge("accent", <Pencil aria-hidden />, "Not confirmed yet");
  const sure = entry.confidence === undefined ? "" : `, ${formatPercent(entry.confidence, 0)} sure`;
  return badge(isDoubtful(entry) ? "doubt" : "accent", <Sparkles aria-hidden />, `Draft${sure}`);
}

function inWords(reading: Scalar): string {
  const date = typeof reading === "string" && readDate(reading);
  return date ? writeDate(date["month-first"], "D MMMM YYYY") : textOf(reading);
}

function MisfitNote({ within }: { within: string }) {
  const { misfit, shown, edit, goTo } = useReview();
  if (!misfit || !isWithin(misfit.place, within)) return null;
  const { place, problem, readings = [] } = misfit;
  return (
    <div role="alert" className="mt-1.5 flex flex-wrap items-center gap-1.5 text-wrong text-xs">
      “{textOf(shown[place]?.value)}” {problem}.
      {readings.map((value) => (
        <Button
          key={String(value)}
          size="sm"
          onClick={() => {
            edit({ [place]: edited(shown[place], { value }) });
            goTo(place);
          }}
        >
          {inWords(value)}
        </Button>
      ))}
    </div>
  );
}

interface FieldFrameProps {
  place: string;
  title: string;
  description?: string;
  children: ReactNode;
}

/** What stands around every value, table, class and set of cuts: its name, its state and its notes. */
export function FieldFrame({ place, title, description, children }: FieldFrameProps) {
  const { shown } = useReview();
  return (
    <fieldset aria-label={title} className="min-w-0 scroll-mb-16 px-4 py-2">
      <div className="mb-1 flex h-5 items-center gap-2">
        <label htmlFor={place} className="max-w-2/3 shrink-0 truncate font-medium text-[13px]">
          {title}
        </label>
        <span title={description} className="min-w-0 flex-1 truncate text-muted text-xs">
          {description}
        </span>
        <StateBadge entry={shown[place]} />
      </div>
      {children}
      <MisfitNote within={place} />
      <FieldNotes place={place} />
    </fieldset>
  );
}
