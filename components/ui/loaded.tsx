import type { ReactNode } from "react";
import { Notice } from "./notice";

interface LoadedProps<Data> {
  /** What `useCall` returns. */
  from: { data?: Data; error?: Error };
  children(data: Data): ReactNode;
}

/** Shows its children once their data is there, and the loading or failed state until then. */
export function Loaded<Data>({ from: { data, error }, children }: LoadedProps<Data>) {
  if (error) return <Notice tone="wrong">{error.message}</Notice>;
  if (data !== undefined) return children(data);
  return (
    <p role="status" className="p-4 text-center text-muted text-xs motion-safe:animate-pulse">
      Loading…
    </p>
  );
}
