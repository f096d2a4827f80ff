import type { ReactNode } from "react";
import { Logo } from "@/components/ui/logo";

/** The whole page, for someone who is not signed in yet. */
export function AccountPanel({ title, note, children }: { title: string; note?: ReactNode; children?: ReactNode }) {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-6 px-4 pb-24">
      <Logo />
      <div className="flex flex-col gap-4 rounded-xl border bg-surface p-6 shadow-card">
        <div>
          <h1 className="wrap-anywhere font-semibold text-lg tracking-tight">{title}</h1>
          {note && (
            <p className="mt-1 text-muted [&_code]:whitespace-nowrap [&_code]:text-ink [&_code]:text-xs">{note}</p>
          )}
        </div>
        {children}
      </div>
    </main>
  );
}
