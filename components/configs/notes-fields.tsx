import { Input } from "@/components/ui/field";

/** What a person notes about a config, as the inputs `name` and `hours`. */
export function NotesFields({ name, hours }: { name?: string | null; hours?: number | null }) {
  return (
    <>
      <Input label="Name" name="name" maxLength={80} defaultValue={name ?? ""} placeholder="Our current setup" />
      <Input label="Hours it took to make" name="hours" type="number" min={0} step="any" defaultValue={hours ?? ""} />
    </>
  );
}
