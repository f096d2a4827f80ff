import { Check, CircleAlert, CircleMinus, Clock, TriangleAlert } from "lucide-react";
import type { ResultOf } from "@/components/call";
import { Progress } from "@/components/ui/progress";
import { formatCount } from "@/lib/format";

type Listed = ResultOf<"getImport">["files"][number] & { sent?: number };

const LOOKS = {
  waiting: { icon: Clock, colour: "text-muted", word: "Waiting" },
  imported: { icon: Check, colour: "text-good", word: "Imported" },
  partly: { icon: TriangleAlert, colour: "text-doubt", word: "Imported in part" },
  skipped: { icon: CircleMinus, colour: "text-muted", word: "Skipped" },
  refused: { icon: CircleAlert, colour: "text-wrong", word: "Not imported" },
};

export function FileList({ files, total }: { files: Listed[]; total: number }) {
  return (
    <ul aria-label="Files" className="text-[13px]">
      {files.map(({ name, outcome, message, sent }) => {
        const { icon: Icon, colour, word } = LOOKS[outcome === "imported" && message ? "partly" : outcome];
        return (
          <li key={name} className="flex items-start gap-2.5 border-t px-4 py-1.5">
            <Icon aria-hidden className={`mt-0.5 size-4 shrink-0 ${colour}`} />
            <div className="min-w-0 flex-1">
              <p className="truncate">{name}</p>
              {message && <p className="break-words text-muted">{message}</p>}
            </div>
            {sent ? (
              <Progress label={`Upload of ${name}`} value={sent} className="mt-2 w-24" />
            ) : (
              <span className={`text-xs leading-5 ${colour}`}>{word}</span>
            )}
          </li>
        );
      })}
      {total > files.length && (
        <li className="border-t px-4 py-2 text-muted">and {formatCount(total - files.length, "more file")}</li>
      )}
    </ul>
  );
}
