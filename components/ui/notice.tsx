import clsx from "clsx";
import type { ComponentProps } from "react";
import { TONES, type Tone } from "./tone";

/** A sentence that must not be missed: a caveat, a warning, or (with the tone "wrong") a failure. */
export function Notice({ tone = "neutral", className, ...props }: ComponentProps<"div"> & { tone?: Tone }) {
  return (
    <div
      role={tone === "wrong" ? "alert" : "note"}
      className={clsx("rounded-md px-3 py-2 text-[13px]", TONES[tone], className)}
      {...props}
    />
  );
}
