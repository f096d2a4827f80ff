import Link from "next/link";
import { Notice } from "@/components/ui/notice";

const ModelsPage = ({ children }: { children: string }) => (
  <Link href="/settings/models" className="font-medium text-accent underline">
    {children}
  </Link>
);

/** Stands wherever a model is needed and the project has none. */
export function NoModel({ canAdd, isWithheld }: { canAdd: boolean; isWithheld: boolean }) {
  if (isWithheld) {
    return (
      <Notice>
        This project may not use any model yet.{" "}
        {canAdd ? <ModelsPage>Allow one on the Models page</ModelsPage> : "An admin of this installation can allow one"}
        .
      </Notice>
    );
  }
  return (
    <Notice>
      No model is set up.{" "}
      {canAdd ? <ModelsPage>Add one on the Models page</ModelsPage> : "An admin can add one on the Models page"}, or
      start DocTune with <code>OPENAI_API_KEY</code>, <code>ANTHROPIC_API_KEY</code> or <code>OPENAI_BASE_URL</code>{" "}
      set.
    </Notice>
  );
}
