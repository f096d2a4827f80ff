"use client";

import { type PointerEvent, useMemo, useState } from "react";
import { PageBox } from "@/components/viewer/page-box";
import { boxAround, heightOf, toFractions, widthOf } from "@/lib/documents/geometry";
import type { Box, Source } from "@/lib/documents/page";
import { type PlacedWord, wordsUnder } from "@/lib/review/words";

/** Words that were clicked or dragged over, or a box drawn where there are none. */
export type Picked = { words: PlacedWord[]; drawn: Source; isAdding: boolean };

const DRAG_PIXELS = 5;
/** How far outside a word, as a share of the page, a click still means it. */
const REACH = 0.003;

/** The offsets are in the layer's own coordinates, so they hold however the page is turned or zoomed. */
function pointOf({ nativeEvent: { offsetX: x, offsetY: y }, currentTarget: layer }: PointerEvent<HTMLElement>): Box {
  return toFractions({ x0: x, y0: y, x1: x, y1: y }, { width: layer.offsetWidth, height: layer.offsetHeight });
}

function wordAt(words: PlacedWord[], { x0: x, y0: y }: Box): PlacedWord | undefined {
  const within = (reach: number) =>
    words.find(({ box }) => x >= box.x0 - reach && x <= box.x1 + reach && y >= box.y0 - reach && y <= box.y1 + reach);
  return within(0) ?? within(REACH);
}

export function WordLayer({
  page,
  words: all,
  onPick,
}: {
  page: number;
  words: PlacedWord[];
  onPick(pick: Picked): void;
}) {
  const words = useMemo(() => all.filter((word) => word.page === page), [all, page]);
  const [start, setStart] = useState<Box>();
  const [drawn, setDrawn] = useState<Box>();
  const [hovered, setHovered] = useState<PlacedWord>();

  function onPointerMove(event: PointerEvent<HTMLElement>) {
    const point = pointOf(event);
    const box = start && boxAround([start, point]);
    const { offsetWidth, offsetHeight } = event.currentTarget;
    if (box && Math.max(widthOf(box) * offsetWidth, heightOf(box) * offsetHeight) > DRAG_PIXELS) setDrawn(box);
    setHovered(wordAt(words, point));
  }

  function end() {
    setStart(undefined);
    setDrawn(undefined);
  }

  function onPointerUp(event: PointerEvent) {
    const isAdding = event.shiftKey || event.ctrlKey || event.metaKey;
    const clicked = start && wordAt(words, start);
    if (drawn) onPick({ words: wordsUnder(words, { page, box: drawn }), drawn: { page, box: drawn }, isAdding });
    else if (clicked) onPick({ words: [clicked], drawn: { page, box: clicked.box }, isAdding });
    end();
  }

  const lit = drawn ? wordsUnder(words, { page, box: drawn }) : hovered?.page === page ? [hovered] : [];
  return (
    <div
      aria-hidden
      className={`absolute inset-0 select-none ${hovered && !drawn ? "cursor-pointer" : "cursor-crosshair"}`}
      // The caret stays in its field, so that Enter follows a click.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setStart(pointOf(event));
      }}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerCancel={end}
      onPointerLeave={() => setHovered(undefined)}
    >
      {lit.map(({ box }) => (
        <PageBox key={`${box.x0} ${box.y0}`} box={box} tone="faint" />
      ))}
      {drawn && <PageBox box={drawn} />}
    </div>
  );
}
