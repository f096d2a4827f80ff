import { Button } from "./button";

/** The foot of a long list. `page` counts from 1. */
export function Pager({ page, pages, onChange }: { page: number; pages: number; onChange(page: number): void }) {
  if (pages <= 1 && page === 1) return null;
  return (
    <nav
      aria-label="Pages of the list"
      className="flex items-center justify-end gap-2 border-t px-4 py-2 text-muted text-xs"
    >
      Page {page} of {pages}
      <Button size="sm" disabled={page === 1} onClick={() => onChange(page - 1)}>
        Previous
      </Button>
      <Button size="sm" disabled={page >= pages} onClick={() => onChange(page + 1)}>
        Next
      </Button>
    </nav>
  );
}
