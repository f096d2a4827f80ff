"use client";

import { useSyncExternalStore } from "react";
import { formatDateTime } from "@/lib/format";

const neverChanges = () => () => {};

/** A moment in the reader's own time zone, which only the browser knows. */
export function Time({ value }: { value: Date | string }) {
  const text = useSyncExternalStore(
    neverChanges,
    () => formatDateTime(value),
    () => `${formatDateTime(value, "UTC")} UTC`,
  );
  return (
    <time dateTime={new Date(value).toISOString()} className="whitespace-nowrap">
      {text}
    </time>
  );
}
