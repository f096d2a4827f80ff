import { sortBy, uniq } from "es-toolkit";
import type { ResultOf } from "@/components/call";
import { Select } from "@/components/ui/field";
import { Table, Td, Th } from "@/components/ui/table";
import { allColumns } from "@/lib/exchange/columns";
import type { Role } from "@/lib/exchange/match-columns";
import type { LabelFileRequest } from "@/lib/exchange/read-label-file";
import { formatCount } from "@/lib/format";

type Preview = ResultOf<"importLabelFile">;
export type Matching = LabelFileRequest["matching"];

const QUESTIONS = {
  dayOrder: {
    label: "03/04/2024 in this file means",
    answers: {
      "day-first": "3 April 2024",
      "month-first": "March 4, 2024",
      "year-first": "The year comes first: 24-04-03 is 3 April 2024",
    },
  },
  decimalMark: { label: "1.234 in this file means", answers: { ".": "A little over one", ",": "Over a thousand" } },
};

/** Asks what the file itself leaves open. */
export function ConventionChoices(props: {
  unsettled: string[];
  matching: Matching;
  onChange(matching: Matching): void;
}) {
  const { unsettled, matching, onChange } = props;
  const asked = (["dayOrder", "decimalMark"] as const).filter((key) => unsettled.includes(key) || matching[key]);
  return asked.map((key) => (
    <Select
      key={key}
      label={QUESTIONS[key].label}
      className="max-w-xs"
      value={matching[key] ?? ""}
      error={matching[key] ? undefined : "The file itself does not tell."}
      onChange={(event) => onChange({ ...matching, [key]: event.target.value || undefined })}
    >
      <option value="">Choose…</option>
      {Object.entries(QUESTIONS[key].answers).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </Select>
  ));
}

export function ColumnMatches(props: { preview: Preview; matching: Matching; onChange(matching: Matching): void }) {
  const { preview, matching, onChange } = props;
  if (!preview.table) return null;
  const roles = matching.roles ?? preview.table.columns.map(({ role }) => role);
  const assign = (at: number, role: Role) =>
    onChange({ ...matching, roles: roles.map((other) => (other === role ? "ignore" : other)).with(at, role) });
  return (
    <>
      <div className="rounded-lg border">
        <Table aria-label={`Columns, ${preview.table.name}`}>
          <thead>
            <tr>
              <Th>Column ({preview.table.name})</Th>
              <Th>First value</Th>
              <Th className="w-72">Read as</Th>
            </tr>
          </thead>
          <tbody>
            {[...preview.table.columns.entries()].map(([at, { heading, example }]) => (
              <tr key={at}>
                <Td className="font-medium">{heading || "(no heading)"}</Td>
                <Td className="max-w-xs truncate text-muted">{example}</Td>
                <Td className="py-1">
                  <Select
                    label={`Read ${heading} as`}
                    hideLabel
                    value={roles[at]}
                    onChange={(event) => assign(at, event.target.value as Role)}
                  >
                    <option value="ignore">Leave out</option>
                    <option value="document">The document's file name</option>
                    <option value="hash">The file's SHA-256</option>
                    <option value="segment">The segment</option>
                    {allColumns(preview.schema).map((column) => (
                      <option key={column.heading} value={`field:${column.heading}`}>
                        {column.heading}
                      </option>
                    ))}
                  </Select>
                </Td>
              </tr>
            ))}
          </tbody>
        </Table>
      </div>
      <ConventionChoices unsettled={preview.unsettled} matching={matching} onChange={onChange} />
    </>
  );
}

const MOST_ROWS = 200;

const MOST_NOTES = 3;

function Notes({ document, changed, replaced, problems }: Preview["rows"][number]) {
  const notes = [
    ...replaced.map(({ field, before, after }) => `Replaces ${field}: ${before} becomes ${after}.`),
    ...problems,
  ];
  if (notes.length === 0) return <span className="text-muted">{document && changed === 0 && "Nothing new."}</span>;
  const list = (some: string[]) =>
    uniq(some).map((note) => (
      <p key={note} className="line-clamp-3">
        {note}
      </p>
    ));
  return (
    <div className="text-doubt">
      {list(notes.slice(0, MOST_NOTES))}
      {notes.length > MOST_NOTES && (
        <details>
          <summary className="cursor-pointer">{notes.length - MOST_NOTES} more</summary>
          {list(notes.slice(MOST_NOTES))}
        </details>
      )}
    </div>
  );
}

/** Those with a problem come first, and then those whose labels would be replaced. */
export function DocumentMatches({ rows }: Pick<Preview, "rows">) {
  return (
    <section aria-label="Documents" className="rounded-lg border">
      <Table>
        <thead>
          <tr>
            <Th numeric>Row</Th>
            <Th>Name in the file</Th>
            <Th>Document</Th>
            <Th numeric>Values going in</Th>
            <Th>Notes</Th>
          </tr>
        </thead>
        <tbody>
          {sortBy(rows, [({ problems }) => -Math.sign(problems.length), ({ replaced }) => -Math.sign(replaced.length)])
            .slice(0, MOST_ROWS)
            .map((row) => (
              <tr key={row.line}>
                <Td numeric className="w-12 text-muted">
                  {row.line}
                </Td>
                <Td className="break-all">{row.named}</Td>
                <Td className="break-all">{row.document ?? "–"}</Td>
                <Td numeric>{row.values}</Td>
                <Td>
                  <Notes {...row} />
                </Td>
              </tr>
            ))}
        </tbody>
      </Table>
      {rows.length > MOST_ROWS && (
        <p className="border-t px-4 py-2 text-muted text-xs">
          And {formatCount(rows.length - MOST_ROWS, "more document")}.
        </p>
      )}
    </section>
  );
}
