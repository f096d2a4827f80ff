"use client";

import { debounce } from "es-toolkit";
import { useSearchParams } from "next/navigation";
import { useMemo } from "react";
import { Input, Select } from "@/components/ui/field";
import { PROGRESS_NAMES, SPLIT_NAMES } from "./wording";

interface DocumentFiltersProps {
  segments: string[];
  onChange(name: string, value: string): void;
}

export function DocumentFilters({ segments, onChange }: DocumentFiltersProps) {
  const query = useSearchParams();
  const search = useMemo(() => debounce((text: string) => onChange("search", text), 200), [onChange]);
  const select = (name: string, label: string, all: string, options: string[][]) => (
    <Select
      label={label}
      hideLabel
      className="max-w-48"
      defaultValue={query.get(name) ?? ""}
      onChange={(event) => onChange(name, event.target.value)}
    >
      <option value="">{all}</option>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </Select>
  );
  return (
    <>
      <Input
        type="search"
        label="Search by name"
        hideLabel
        placeholder="Search by name"
        className="w-56"
        defaultValue={query.get("search") ?? ""}
        onChange={(event) => search(event.target.value)}
      />
      {select("split", "Set", "Both sets", Object.entries(SPLIT_NAMES))}
      {select("progress", "Labels", "Labelled or not", Object.entries(PROGRESS_NAMES))}
      {segments.length > 0 &&
        select(
          "segment",
          "Segment",
          "All segments",
          segments.map((name) => [name, name]),
        )}
    </>
  );
}
