import { useState } from "react";
import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Checkbox, Input, Select } from "@/components/ui/field";
import { base64Of, FileChooser } from "@/components/ui/file-chooser";
import { submitTo } from "@/components/ui/form";
import { useAction } from "@/components/use-action";
import { checkSize } from "@/lib/exchange/import-limits";
import { formatCount } from "@/lib/format";

export type Fields = ResultOf<"listLookups">["fields"];

export async function tableFile(file: File) {
  checkSize("table.csv", file.size);
  return { fileName: file.name, base64: await base64Of(file) };
}

type Chosen = { file: Awaited<ReturnType<typeof tableFile>> } & ResultOf<"previewLookupTable">;

type Props = { projectId: string; fields: Fields; onAdded(read: ResultOf<"addLookup">): void };

export function LookupForm({ projectId, fields, onAdded }: Props) {
  const { busy, act } = useAction();
  const [chosen, setChosen] = useState<Chosen>();
  const [field, setField] = useState(fields[0]);

  const choose = ([dropped]: File[]) =>
    act(async () => {
      const file = await tableFile(dropped);
      setChosen({ file, ...(await call("previewLookupTable", { projectId, ...file })) });
    });

  const add = ({ file }: Chosen) =>
    submitTo(({ text, isTicked }) => {
      const [name, idColumn, textColumn] = ["name", "idColumn", "textColumn"].map((input) => text(input) ?? "");
      const settings = { name, idColumn, textColumn, place: field.place, isOptional: isTicked("isOptional") };
      act(() => call("addLookup", { projectId, ...file, ...settings }).then(onAdded));
    });

  const options = chosen?.columns.map(({ heading, example }, at) => (
    <option key={at} value={heading}>
      {heading}
      {example && ` (${example})`}
    </option>
  ));
  return (
    <div className="flex flex-col gap-3">
      <FileChooser
        label="Table"
        prompt="CSV or XLSX, up to 200,000 rows and 20 MB"
        chosen={chosen && `${chosen.file.fileName}: ${formatCount(chosen.rows, "row")}`}
        busy={busy && !chosen}
        onFiles={choose}
      />
      {chosen && (
        <form key={chosen.file.fileName} className="flex flex-col gap-3" onSubmit={add(chosen)}>
          <Select
            label="Match the field"
            value={field.place}
            onChange={({ target }) => setField(fields[target.selectedIndex])}
          >
            {fields.map(({ place, title }) => (
              <option key={place} value={place}>
                {title}
              </option>
            ))}
          </Select>
          <Select label="To the column" name="textColumn" defaultValue={chosen.columns[1]?.heading}>
            {options}
          </Select>
          <Select label="And give the id in" name="idColumn">
            {options}
          </Select>
          <Input
            key={field.place}
            label="Name in results"
            name="name"
            defaultValue={field.name}
            required
            maxLength={50}
          />
          <Checkbox name="isOptional" label="The field may be blank" hint="Otherwise a blank one goes to review." />
          <Button type="submit" variant="primary" busy={busy} className="self-end">
            Add
          </Button>
        </form>
      )}
    </div>
  );
}
