import clsx from "clsx";
import type { ComponentProps } from "react";
import { TONES, type Tone } from "./tone";

export function Badge({ tone = "neutral", className, ...props }: ComponentProps<"span"> & { tone?: Tone }) {
  return (
    <span
      className={clsx(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium text-xs [&_svg]:size-3",
        TONES[tone],
        className,
      )}
      {...props}
    />
  );
}
