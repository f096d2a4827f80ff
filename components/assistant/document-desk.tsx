"use client";

import clsx from "clsx";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { LinkButton } from "@/components/ui/button";
import { FULL_HEIGHT } from "@/components/ui/full-height";
import { Segmented } from "@/components/ui/segmented";
import { useCall } from "@/components/use-call";
import { DocumentViewer, type Mark } from "@/components/viewer/document-viewer";
import type { RegionType } from "@/lib/documents/layout/region";
import type { Passage } from "@/lib/documents/search/passages";
import { AskPanel } from "./ask-panel";
import { RegionList } from "./region-list";

interface DocumentDeskProps {
  projectId: string;
  document: { id: string; name: string; pages: number };
  notice?: ReactNode;
}

const VIEWS = [
  { value: "ask" as const, label: "Ask" },
  { value: "regions" as const, label: "Regions" },
];

const TONES: Partial<Record<RegionType, Mark["tone"]>> = { table: "settled", figure: "found" };

/** A document beside its questions, or beside its regions. */
export function DocumentDesk({ projectId, document, notice }: DocumentDeskProps) {
  const [view, setView] = useState<"ask" | "regions">("ask");
  const [page, setPage] = useState(1);
  const [citation, setCitation] = useState<Passage>();
  const [chosen, setChosen] = useState<{ page: number; position: number }>();
  const { data, error } = useCall("getRegions", view === "regions" ? { projectId, document: document.id, page } : null);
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
        marks={view === "regions" ? regionMarks : citationMarks}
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
            url={`${url}/ask`}
            notice={notice}
            shown={citation}
            onShow={(next) => {
              setCitation(next);
              setPage(next.page);
            }}
          />
        </div>
        {view === "regions" && (
          <RegionList
            regions={regions}
            error={error}
            chosen={position}
            onChoose={(at) => setChosen({ page, position: at })}
          />
        )}
      </section>
    </div>
  );
}
