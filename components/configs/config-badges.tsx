import { Badge } from "@/components/ui/badge";

export function ConfigBadges({ pinned, approximate }: { pinned: boolean; approximate: boolean }) {
  return (
    <>
      {pinned && <Badge tone="doubt">Baseline</Badge>}
      {approximate && <Badge title="Imported, and some of the original has no counterpart here">Approximate</Badge>}
    </>
  );
}
