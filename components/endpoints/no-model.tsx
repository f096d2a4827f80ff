import Link from "next/link";
import { Notice } from "@/components/ui/notice";

/** Stands wherever a model is needed and none is set up. */
export function NoModel({ canAdd, className }: { canAdd: boolean; className?: string }) {
  return (
    <Notice className={className}>
      No model is set up.{" "}
      {canAdd ? (
        <Link href="/settings/models" className="font-medium text-accent underline">
          Add one on the Models page
        </Link>
      ) : (
        "An admin can add one on the Models page"
      )}
      , or start DocTune with <code>OPENAI_API_KEY</code>, <code>ANTHROPIC_API_KEY</code> or{" "}
      <code>OPENAI_BASE_URL</code> set.
    </Notice>
  );
}
