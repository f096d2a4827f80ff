import { Download } from "lucide-react";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { allColumns } from "@/lib/exchange/columns";
import type { Schema } from "@/lib/schema/schema";
import { hasSections } from "@/lib/schema/tasks";

export function LabelExports({ projectId, schema }: { projectId: string; schema: Schema }) {
  const hasTable = allColumns(schema).some(({ table }) => table);
  const exports = [
    {
      title: "Everything",
      text: "Documents, labels, fields and the split. Drop it into another project, or unpack it for doctune optimize.",
      links: { ZIP: "format=zip" },
    },
    {
      title: hasSections(schema) ? "A row for each section" : "A row for each document",
      text: hasTable ? "Each table is kept whole in one cell." : "For a spreadsheet.",
      links: { XLSX: "format=xlsx", CSV: "format=csv" },
    },
    hasTable && {
      title: "A row for each line item",
      text: "The document's other values repeat on each of its rows.",
      links: { XLSX: "format=xlsx&rows=line-item", CSV: "format=csv&rows=line-item" },
    },
    {
      title: "For programs",
      text: "One record for each document.",
      links: { JSON: "format=json", "JSON Lines": "format=jsonl" },
    },
  ].filter((each) => each !== false);

  return (
    <Card title="Download labels" description="Confirmed values only. Each of these imports again unchanged." flush>
      <ul className="divide-y">
        {exports.map(({ title, text, links }) => (
          <li key={title} className="flex items-center gap-2 px-4 py-3">
            <div className="min-w-0 flex-1">
              <p className="font-medium">{title}</p>
              <p className="text-muted text-xs">{text}</p>
            </div>
            {Object.entries(links).map(([name, query]) => (
              <LinkButton
                key={name}
                size="sm"
                download
                aria-label={`${title}: ${name}`}
                href={`/api/projects/${projectId}/labels?${query}`}
              >
                <Download aria-hidden />
                {name}
              </LinkButton>
            ))}
          </li>
        ))}
      </ul>
    </Card>
  );
}
