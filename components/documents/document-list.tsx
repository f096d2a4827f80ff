"use client";

import { SearchX } from "lucide-react";
import Link from "next/link";
import { useRouter, useSearchParams } from "next/navigation";
import { useCallback, useState } from "react";
import type { ResultOf } from "@/components/call";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Checkbox } from "@/components/ui/field";
import { Pager } from "@/components/ui/pager";
import { Table, Td, Th } from "@/components/ui/table";
import { fileNameOf, folderOf } from "@/lib/exchange/file-names";
import { formatCount } from "@/lib/format";
import { DocumentFilters } from "./document-filters";
import { reviewUrl } from "./review-url";
import { SelectionActions } from "./selection-actions";
import { ProgressBadge, SPLIT_NAMES } from "./wording";

export function DocumentList({ project, list }: { project: ResultOf<"getProject">; list: ResultOf<"listDocuments"> }) {
  const { documents, matching, page, pages, segments } = list;
  const router = useRouter();
  const filter = useSearchParams().toString();
  const [ticked, setTicked] = useState<string[]>([]);
  const shown = documents.map(({ id }) => id);
  const chosen = ticked.filter((id) => shown.includes(id));

  const setQuery = useCallback(
    (name: string, value: string) => {
      const query = new URLSearchParams(location.search);
      query.delete("page");
      if (value) query.set(name, value);
      else query.delete(name);
      router.replace(`?${query}`, { scroll: false });
    },
    [router],
  );

  return (
    <Card flush>
      <div className="flex min-h-14 flex-wrap items-center gap-2 border-b px-4 py-2">
        {chosen.length > 0 ? (
          <SelectionActions project={project} documentIds={chosen} onDone={() => setTicked([])} />
        ) : (
          <DocumentFilters segments={segments} onChange={setQuery} />
        )}
        <span className="ml-auto text-muted text-xs">{formatCount(matching, "document")}</span>
      </div>
      {documents.length === 0 ? (
        <EmptyState icon={SearchX} title="No document matches">
          Try another name, or clear a filter.
        </EmptyState>
      ) : (
        <Table aria-label="Documents">
          <thead>
            <tr>
              {project.can.tune && (
                <Th className="w-8">
                  <Checkbox
                    label="Choose all on this page"
                    hideLabel
                    checked={chosen.length === shown.length}
                    onChange={(event) => setTicked(event.target.checked ? shown : [])}
                  />
                </Th>
              )}
              <Th>Name</Th>
              <Th>Labels</Th>
              <Th>Set</Th>
              {segments.length > 0 && <Th>Segment</Th>}
              <Th numeric>Pages</Th>
              <Th>
                <span className="sr-only">Ask</span>
              </Th>
            </tr>
          </thead>
          <tbody>
            {documents.map(({ id, name, progress, split, segment, pages: length }) => (
              <tr key={id}>
                {project.can.tune && (
                  <Td>
                    <Checkbox
                      label={`Choose ${name}`}
                      hideLabel
                      checked={chosen.includes(id)}
                      onChange={({ target }) =>
                        setTicked(target.checked ? [...chosen, id] : chosen.filter((each) => each !== id))
                      }
                    />
                  </Td>
                )}
                <Td className="w-2/5 max-w-0">
                  <Link
                    prefetch={false}
                    href={reviewUrl(project.id, id, null, filter)}
                    title={name}
                    className="flex font-medium hover:text-accent"
                  >
                    <span className="truncate font-normal text-muted">{folderOf(name)}</span>
                    <span className="max-w-full shrink-0 truncate">{fileNameOf(name)}</span>
                  </Link>
                </Td>
                <Td>
                  <ProgressBadge progress={progress} />
                </Td>
                <Td className="whitespace-nowrap text-muted">{SPLIT_NAMES[split]}</Td>
                {segments.length > 0 && <Td className="max-w-56 truncate text-muted">{segment}</Td>}
                <Td numeric>{length}</Td>
                <Td>
                  <Link
                    prefetch={false}
                    href={`/projects/${project.id}/documents/${id}`}
                    aria-label={`Ask about ${name}`}
                    className="link whitespace-nowrap"
                  >
                    Ask about it
                  </Link>
                </Td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      <Pager page={page} pages={pages} onChange={(next) => setQuery("page", String(next))} />
    </Card>
  );
}
