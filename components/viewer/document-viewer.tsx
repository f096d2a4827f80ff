"use client";

import clsx from "clsx";
import { range } from "es-toolkit";
import { ChevronLeft, ChevronRight, RotateCw, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { IconButton } from "@/components/ui/icon-button";
import type { Source } from "@/lib/documents/page";
import { PageBox, type PageBoxProps } from "./page-box";
import { PageImage } from "./page-image";
import { PageNumber } from "./page-number";
import { PAGE_WIDTHS, pagesUrlOf, pageUrl } from "./page-url";
import { usePageTurns } from "./use-page-turns";

export type Mark = Source & Omit<PageBoxProps, "box">;

interface DocumentViewerProps {
  projectId: string;
  documentId: string;
  pages: number;
  /** The viewer turns to the page of the mark that has `reveal`. */
  marks?: Mark[];
  /** For a caller that turns the pages itself. */
  page?: number;
  onPageChange?(page: number): void;
  /** Drawn in the page, over its marks. */
  overlay?(page: number): ReactNode;
  /** More for the toolbar. */
  tools?: ReactNode;
  /** Give it a height. */
  className?: string;
}

const ZOOMS = [0.5, 0.75, 1, 1.25, 1.5, 2, 3];

/** A document, a page at a time, upright, with thumbnails, zoom and rotation. */
export function DocumentViewer({
  projectId,
  documentId,
  pages,
  marks = [],
  overlay,
  tools,
  className,
  ...turning
}: DocumentViewerProps) {
  const revealed = marks.find(({ reveal }) => reveal);
  const [ownPage, setOwnPage] = useState(revealed?.page ?? 1);
  const [zoom, setZoom] = useState(1);
  const [rotations, setRotations] = useState<Record<number, number>>({});
  const pagesUrl = pagesUrlOf(projectId, documentId);
  const turnOf = usePageTurns({ projectId, documentId });
  const rotationOf = (number: number) => rotations[number] ?? turnOf(number);
  const { page = ownPage, onPageChange: turnTo = setOwnPage } = turning;

  const revealedPage = revealed?.page;
  const revealedAt = revealed && `${revealed.box.x0} ${revealed.box.y0}`;
  useEffect(() => {
    if (revealedPage && revealedAt) turnTo(revealedPage);
  }, [revealedPage, revealedAt, turnTo]);

  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (page) scroller.current?.scrollTo({ top: 0 });
  }, [page]);

  const zoomBy = (step: number) => ZOOMS[ZOOMS.indexOf(zoom) + step];

  return (
    <section
      aria-label="Document"
      className={clsx("flex min-h-0 min-w-0 flex-col overflow-hidden bg-subtle", className)}
    >
      <div className="flex h-10 shrink-0 items-center gap-0.5 border-b bg-surface px-2 text-muted text-xs">
        <IconButton label="Previous page" disabled={page <= 1} onClick={() => turnTo(page - 1)} icon={ChevronLeft} />
        <PageNumber page={page} pages={pages} turnTo={turnTo} />
        <IconButton label="Next page" disabled={page >= pages} onClick={() => turnTo(page + 1)} icon={ChevronRight} />
        <span className="mx-1 h-4 border-l" />
        <IconButton label="Zoom out" disabled={!zoomBy(-1)} onClick={() => setZoom(zoomBy(-1))} icon={ZoomOut} />
        <span className="w-9 shrink-0 text-center">{zoom * 100}%</span>
        <IconButton label="Zoom in" disabled={!zoomBy(1)} onClick={() => setZoom(zoomBy(1))} icon={ZoomIn} />
        <IconButton
          label="Rotate"
          onClick={() => setRotations({ ...rotations, [page]: (rotationOf(page) + 90) % 360 })}
          icon={RotateCw}
        />
        <div className="ml-auto flex min-w-0 items-center gap-1">{tools}</div>
      </div>
      <div className="flex min-h-0 flex-1">
        {pages > 1 && (
          <Thumbnails pagesUrl={pagesUrl} pages={pages} page={page} turnTo={turnTo} rotationOf={rotationOf} />
        )}
        <figure
          ref={scroller}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard.
          tabIndex={0}
          aria-label={`Page ${page}`}
          className="-outline-offset-2 min-w-0 flex-1 overflow-auto [scrollbar-gutter:stable]"
        >
          <div className="mx-auto p-3" style={{ width: `${zoom * 100}%` }}>
            <PageImage
              src={pageUrl(pagesUrl, page, zoom > 1.5 ? PAGE_WIDTHS.zoomed : PAGE_WIDTHS.normal)}
              alt={`Page ${page} of the document`}
              rotation={rotationOf(page)}
            >
              {/* Keyed by the turn, so that a mark is revealed again once its page stands upright. */}
              {marks.map(
                ({ page: on, ...mark }, index) => on === page && <PageBox key={`${index} ${turnOf(page)}`} {...mark} />,
              )}
              {overlay?.(page)}
            </PageImage>
          </div>
        </figure>
      </div>
    </section>
  );
}

interface ThumbnailsProps {
  pagesUrl: string;
  pages: number;
  page: number;
  rotationOf(page: number): number;
  turnTo(page: number): void;
}

function Thumbnails({ pagesUrl, pages, page, rotationOf, turnTo }: ThumbnailsProps) {
  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    list.current?.children[page - 1]?.scrollIntoView({ block: "nearest" });
  }, [page]);

  return (
    <nav
      ref={list}
      aria-label="Pages"
      className="flex w-18 shrink-0 flex-col gap-1 overflow-y-auto border-r bg-surface p-1.5"
    >
      {range(1, pages + 1).map((number) => (
        <button
          key={number}
          type="button"
          aria-label={`Page ${number}`}
          aria-current={number === page}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => turnTo(number)}
          className="rounded p-1 text-muted text-xs hover:bg-subtle aria-[current=true]:bg-accent-soft aria-[current=true]:text-accent"
        >
          <PageImage src={pageUrl(pagesUrl, number, PAGE_WIDTHS.thumbnail)} alt="" rotation={rotationOf(number)} lazy />
          {number}
        </button>
      ))}
    </nav>
  );
}
