"use client";

import clsx from "clsx";
import { useEffect, useRef } from "react";
import { heightOf, widthOf } from "@/lib/documents/geometry";
import type { Box } from "@/lib/documents/page";

// Paper is white in the dark theme too, so these do not follow the palette.
const TONES = {
  accent: "bg-[#3b4fd8]/15 outline-2 outline-[#3b4fd8] ring-4 ring-white/80",
  good: "bg-[#11703f]/15 outline-2 outline-[#11703f]",
  wrong: "bg-[#ba2534]/15 outline-2 outline-[#ba2534]",
  doubt: "bg-[#f5b700]/35 outline-2 outline-[#b87400]",
  found: "bg-[#f5b700]/35",
  settled: "bg-[#11703f]/10 outline-1 outline-[#11703f]/40",
  faint: "bg-[#3b4fd8]/8 outline-1 outline-[#3b4fd8]/40",
};

export interface PageBoxProps {
  box: Box;
  tone?: keyof typeof TONES;
  /** What it marks, for those who cannot see it. */
  label?: string;
  /** Scrolls to the box when it appears or moves. */
  reveal?: boolean;
}

const percent = (fraction: number) => `${fraction * 100}%`;

export function PageBox({ box, tone = "accent", label, reveal }: PageBoxProps) {
  const element = useRef<HTMLDivElement>(null);
  const revealedAt = reveal && `${box.x0} ${box.y0}`;
  useEffect(() => {
    if (revealedAt) element.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [revealedAt]);

  return (
    <div
      ref={element}
      {...(label && { role: "img", "aria-label": label })}
      className={clsx("pointer-events-none absolute scroll-m-24 rounded-[1px] outline-offset-1", TONES[tone])}
      style={{
        left: percent(box.x0),
        top: percent(box.y0),
        width: percent(widthOf(box)),
        height: percent(heightOf(box)),
      }}
    />
  );
}
