"use client";

import { orderBy } from "es-toolkit";
import { ArrowDown, ArrowUp } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { ShareBar } from "@/components/charts/share-bar";
import { RunStatus } from "@/components/runs/run-status";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Input } from "@/components/ui/field";
import { Table, Td, Th } from "@/components/ui/table";
import { formatCount, formatPageCost, formatWhole } from "@/lib/format";
import type { Overview } from "@/lib/server/overview/get-overview";
import { foldText } from "@/lib/values/text";
import { formatSpend } from "./totals";

type Project = Overview["projects"][number];

const TASKS = {
  extraction: "Reads fields",
  classification: "Sorts into classes",
  splitting: "Splits packets",
  packet: "Splits packets and reads them",
};

/** A first click on a heading brings to the top what most needs a look. */
const COLUMNS: { label: string; numeric?: boolean; first: "asc" | "desc"; by(project: Project): string | number }[] = [
  { label: "Project", first: "asc", by: ({ name }) => name.toLowerCase() },
  { label: "Live accuracy", first: "asc", by: ({ live }) => live?.accuracy ?? 2 },
  { label: "Per 1,000 pages", numeric: true, first: "desc", by: ({ live }) => live?.costPerPage ?? -1 },
  { label: "Spend", numeric: true, first: "desc", by: ({ spend }) => spend },
  {
    label: "Under way",
    first: "desc",
    by: ({ unfinishedRuns, processing }) => unfinishedRuns.length + Math.sign(processing),
  },
  { label: "Waiting for people", first: "desc", by: ({ openQuestions, toReview }) => openQuestions + toReview },
];

function Row({ project: { id, name, task, live, unfinishedRuns, ...project } }: { project: Project }) {
  const home = `/projects/${id}`;
  const run = unfinishedRuns.find(({ status }) => status === "running") ?? unfinishedRuns.at(0);
  return (
    <tr className="relative [&_td+td_a]:relative">
      <Td>
        <span className="flex items-center gap-2">
          <Link
            href={home}
            prefetch={false}
            className="wrap-anywhere line-clamp-2 font-medium text-sm after:absolute after:inset-0"
          >
            {name}
          </Link>
          {project.synthetic && <Badge className="max-md:hidden">Synthetic</Badge>}
        </span>
        <span className="text-muted text-xs">
          {project.documents === 0
            ? "Waiting for documents"
            : `${TASKS[task]} · ${formatWhole(project.labelled)} of ${formatWhole(project.documents)} labelled`}
        </span>
      </Td>
      <Td className="md:w-48">
        {live ? (
          <Link href={`${home}/process`} prefetch={false} className="block">
            <ShareBar share={live.accuracy} interval={live.interval} />
            {live.measure !== "test" && <span className="text-muted text-xs">No test set: cross-validated</span>}
          </Link>
        ) : (
          <span className="text-muted">Nothing live{project.runs > 0 && ` · ${formatCount(project.runs, "run")}`}</span>
        )}
      </Td>
      <Td numeric>{live ? formatPageCost(live.costPerPage) : "–"}</Td>
      <Td numeric>{formatSpend(project)}</Td>
      <Td>
        <span className="flex flex-wrap items-center gap-x-3 gap-y-1">
          {run && (
            <Link
              href={`${home}/runs/${run.id}`}
              prefetch={false}
              className="flex items-center gap-1.5 whitespace-nowrap hover:underline"
            >
              <RunStatus status={run.status} /> Run {run.number}
              {unfinishedRuns.length > 1 && ` +${unfinishedRuns.length - 1}`}
            </Link>
          )}
          {project.processing > 0 && (
            <Link href={`${home}/process`} prefetch={false}>
              <Badge tone="accent">Processing {formatWhole(project.processing)}</Badge>
            </Link>
          )}
        </span>
      </Td>
      <Td>
        <span className="flex flex-wrap gap-1.5">
          {project.openQuestions > 0 && (
            <Link href={`${home}/questions`} prefetch={false}>
              <Badge tone="doubt">{formatCount(project.openQuestions, "question")}</Badge>
            </Link>
          )}
          {project.toReview > 0 && (
            <Link href={`${home}/process`} prefetch={false}>
              <Badge tone="doubt">{formatWhole(project.toReview)} to review</Badge>
            </Link>
          )}
        </span>
      </Td>
    </tr>
  );
}

const WORTH_SEARCHING = 8;

export function ProjectTable({ projects }: { projects: Project[] }) {
  const [query, setQuery] = useState("");
  const [sort, setSort] = useState<{ column: (typeof COLUMNS)[number]; order: "asc" | "desc" }>();
  const found = projects.filter(({ name }) => foldText(name).includes(foldText(query)));
  const Arrow = sort?.order === "asc" ? ArrowUp : ArrowDown;
  return (
    <>
      {projects.length > WORTH_SEARCHING && (
        <Input
          type="search"
          label="Find a project"
          hideLabel
          placeholder="Find a project"
          className="mb-3 w-64"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
      )}
      <Card flush>
        {/* A phone has room for the project, its accuracy and what is waiting. */}
        <Table className="max-md:[&_th]:whitespace-normal max-md:[&_tr>:nth-child(n+3):not(:last-child)]:hidden">
          <thead>
            <tr>
              {COLUMNS.map((column) => {
                const order = sort?.column === column ? sort.order : undefined;
                return (
                  <Th key={column.label} numeric={column.numeric} aria-sort={order && `${order}ending`}>
                    <button
                      type="button"
                      className="inline-flex items-center gap-1 hover:text-ink"
                      onClick={() =>
                        setSort({ column, order: order ? (order === "asc" ? "desc" : "asc") : column.first })
                      }
                    >
                      {column.label} {order && <Arrow aria-hidden className="size-3" />}
                    </button>
                  </Th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {(sort ? orderBy(found, [sort.column.by], [sort.order]) : found).map((project) => (
              <Row key={project.id} project={project} />
            ))}
          </tbody>
        </Table>
        {found.length === 0 && <EmptyState title="No project has this name" />}
      </Card>
    </>
  );
}
