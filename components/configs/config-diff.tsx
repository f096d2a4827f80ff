"use client";

import clsx from "clsx";
import { isEqual } from "es-toolkit";
import type { ResultOf } from "@/components/call";
import { Loaded } from "@/components/ui/loaded";
import { useCall } from "@/components/use-call";
import { choiceName } from "./choice-names";

function Side({ text, added }: { text: string | null; added?: boolean }) {
  if (text === null) return null;
  const Edit = added ? "ins" : "del";
  return (
    <Edit
      className={clsx(
        "flex gap-2 px-2.5 py-1 no-underline",
        added ? "bg-good-soft text-good" : "bg-wrong-soft text-wrong",
      )}
    >
      <span className="select-none">{added ? "+" : "−"}</span>
      <span className="wrap-anywhere whitespace-pre-wrap">{text}</span>
    </Edit>
  );
}

/** A new formula comes with its checksum and its measured reliability, which nobody chose. */
function withoutBookkeeping(settings: ResultOf<"getConfigDiff">["settings"]) {
  const hasNewFormula = (path: string[]) => settings.some((other) => isEqual(other.path, path.with(-1, "compute")));
  return settings.filter(
    ({ path }) => !(["found", "reliability"].includes(path[path.length - 1]) && hasNewFormula(path)),
  );
}

/** Only what changed between two configs. */
export function ConfigDiff(ids: { projectId: string; beforeId: string; afterId: string }) {
  return (
    <Loaded from={useCall("getConfigDiff", ids)}>
      {({ settings, learnedAnew }) => (
        <figure aria-label="Config changes" className="divide-y overflow-hidden rounded-md border bg-surface text-xs">
          {withoutBookkeeping(settings).map(({ path, before, after }) => (
            <div key={JSON.stringify(path)} className="font-mono">
              <p className="wrap-anywhere px-2.5 py-1 text-muted">{path.join(" › ")}</p>
              <Side text={before && choiceName(path, before)} />
              <Side text={after && choiceName(path, after)} added />
            </div>
          ))}
          {settings.length === 0 && <p className="px-2.5 py-1.5 text-muted">No setting differs.</p>}
          {learnedAnew.length > 0 && <p className="px-2.5 py-1.5 text-muted">Learned anew: {learnedAnew.join(", ")}</p>}
        </figure>
      )}
    </Loaded>
  );
}
