"use client";

import clsx from "clsx";
import { Download } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { call } from "@/components/call";
import { LinkButton } from "@/components/ui/button";
import { FULL_HEIGHT } from "@/components/ui/full-height";
import { Segmented } from "@/components/ui/segmented";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";
import { DocumentViewer, type Mark } from "@/components/viewer/document-viewer";
import type { Source } from "@/lib/documents/page";
import type { RegionType } from "@/lib/documents/region";
import { AskPanel } from "./ask-panel";
import { FindPanel, useFind } from "./find-panel";
import { linkTo, placeOfLink } from "./place-link";
import { RegionList } from "./region-list";

interface DocumentViewProps {
  projectId: string;
  document: { id: string; name: string; pages: number };
  /** False for a viewer. */
  mayChange: boolean;
  notice?: ReactNode;
}

const VIEWS = [
  { value: "ask" as const, label: "Ask" },
  { value: "find" as const, label: "Find" },
  { value: "regions" as const, label: "Regions" },
];

const TONES: Partial<Record<RegionType, Mark["tone"]>> = { table: "settled", figure: "found" };

/** A document beside its questions, a search in it, or its regions. The address names the page and the cited place. */
export function DocumentView({ projectId, document, mayChange, notice }: DocumentViewProps) {
  const ids = { projectId, documentId: document.id };
  const linked = placeOfLink(useSearchParams(), document.pages);
  const [view, setView] = useState<(typeof VIEWS)[number]["value"]>("ask");
  const [page, setPage] = useState(linked.page);
  const [citation, setCitation] = useState<Source | undefined>(linked.box && { page: linked.page, box: linked.box });
  const [chosen, setChosen] = useState<{ page: number; position: number }>();
  const find = useFind(ids);
  const findInput = useRef<HTMLInputElement>(null);
  const { act } = useAction();

  const link = linkTo(citation?.page === page ? citation : { page });
  useEffect(() => {
    if (link !== (location.search || linkTo({ page: 1 }))) history.replaceState(null, "", link);
  }, [link]);

  // The browser's own Find sees only a picture of the page.
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (event.key !== "f" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      setView("find");
      findInput.current?.select();
    }
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, []);

  const { data, error, mutate } = useCall(
    "getRegions",
    view === "regions" ? { projectId, document: document.id, page } : null,
  );
  const regions = data?.[0].regions;
  const position = chosen?.page === page ? chosen.position : undefined;
  const url = `/api/projects/${projectId}/documents/${document.id}`;

  const regionMarks = (regions ?? []).map(
    ({ box, type }, at): Mark => ({
      page,
      box,
      label: `${at + 1}. ${type}`,
      ...(at === position ? { reveal: true } : { tone: TONES[type] ?? "faint" }),
    }),
  );
  const findMarks = (find.places ?? []).map(
    ({ page, box }, at): Mark => ({
      page,
      box,
      ...(at === find.at ? { label: "The match", reveal: true } : { tone: "found" }),
    }),
  );
  const citationMarks = citation
    ? [{ page: citation.page, box: citation.box, label: "The cited place", reveal: true }]
    : [];

  return (
    <div className={FULL_HEIGHT}>
      <DocumentViewer
        className="flex-1"
        projectId={projectId}
        documentId={document.id}
        pages={document.pages}
        page={page}
        onPageChange={setPage}
        marks={{ ask: citationMarks, find: findMarks, regions: regionMarks }[view]}
        tools={
          <LinkButton size="sm" variant="ghost" href={`${url}/markdown`} download>
            <Download /> Markdown
          </LinkButton>
        }
      />
      <section aria-label="About the document" className="flex w-96 shrink-0 flex-col border-l bg-surface xl:w-[30rem]">
        <div className="flex h-10 shrink-0 items-center justify-between gap-3 border-b px-4">
          <h1 className="truncate font-semibold" title={document.name}>
            {document.name}
          </h1>
          <Segmented label="Show" options={VIEWS} value={view} onChange={setView} />
        </div>
        <div className={clsx("min-h-0 flex-1 flex-col", view === "ask" ? "flex" : "hidden")}>
          <AskPanel
            ids={ids}
            isKept={mayChange}
            notice={notice}
            shown={citation}
            onShow={(next) => {
              setCitation(next);
              setPage(next.page);
            }}
          />
        </div>
        {view === "find" && <FindPanel find={find} inputRef={findInput} onShow={(place) => setPage(place.page)} />}
        {view === "regions" && (
          <RegionList
            regions={regions}
            error={error}
            chosen={position}
            onChoose={(at) => setChosen({ page, position: at })}
            onDiscard={
              mayChange
                ? ({ box }) => act(() => call("discardReading", { ...ids, page, box }).then(() => mutate()))
                : undefined
            }
          />
        )}
      </section>
    </div>
  );
}
