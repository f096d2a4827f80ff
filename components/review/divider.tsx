"use client";

import { clamp } from "es-toolkit";

const [NARROWEST, WIDEST] = [25, 75];
const ARROW_STEPS: Record<string, number> = { ArrowLeft: 3, ArrowRight: -3 };

/** Drags the edge of the panel on its right. `share` is that panel's width, in percent of their parent's. */
export function Divider({ share, onChange }: { share: number; onChange(share: number): void }) {
  const change = (wanted: number) => onChange(Math.round(clamp(wanted, NARROWEST, WIDEST)));
  return (
    <hr
      tabIndex={0}
      aria-label="Width of the values"
      aria-orientation="vertical"
      aria-valuenow={share}
      aria-valuemin={NARROWEST}
      aria-valuemax={WIDEST}
      className="-mx-1 z-20 h-auto w-2 shrink-0 cursor-col-resize touch-none border-0 hover:bg-accent/30"
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        const parent = currentTarget.parentElement?.getBoundingClientRect();
        if (parent && currentTarget.hasPointerCapture(pointerId))
          change((100 * (parent.right - clientX)) / parent.width);
      }}
      onKeyDown={({ key }) => change(share + (ARROW_STEPS[key] ?? 0))}
    />
  );
}
