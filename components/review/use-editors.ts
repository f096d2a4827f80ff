import { useEffect, useState, useSyncExternalStore } from "react";
import type { ResultOf } from "@/components/call";
import { useLeaveWarning } from "@/components/use-leave-warning";
import { LabelEditor } from "./label-editor";
import { type Outbox, openOutbox } from "./outbox";

export type Project = ResultOf<"getProject">;

const MOST_KEPT = 30;

/** The editors of the documents that were opened lately, and of any that still have something to save. */
class Editors {
  private readonly editors = new Map<string, LabelEditor>();
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly project: Project,
    private readonly outbox: Outbox,
  ) {
    for (const documentId of outbox.documentIds()) this.of(documentId).flush();
  }

  /** A processed document is reviewed in its config's fields, and not in the project's. */
  of(documentId: string, schema = this.project.schema): LabelEditor {
    const projectId = this.project.id;
    const announce = () => {
      for (const listener of this.listeners) listener();
    };
    const editor =
      this.editors.get(documentId) ?? new LabelEditor({ projectId, documentId }, schema, this.outbox, announce);
    this.editors.delete(documentId);
    this.editors.set(documentId, editor);
    for (const [id, old] of [...this.editors].slice(0, -MOST_KEPT)) if (old.getState().isSaved) this.editors.delete(id);
    return editor;
  }

  flush = () => Promise.all([...this.editors.values()].map((editor) => editor.flush()));

  find = (test: (state: ReturnType<LabelEditor["getState"]>) => unknown) =>
    [...this.editors.values()].find((editor) => test(editor.getState()));

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}

export type { Editors };

const never = () => () => {};

/** A value worked out from all the editors, kept up to date. */
export const useFromEditors = <Value>(editors: Editors | undefined, read: (editors: Editors) => Value) =>
  useSyncExternalStore(
    editors?.subscribe ?? never,
    () => editors && read(editors),
    () => undefined,
  );

/** Missing on the server and at first, since the editors start from the browser's storage. */
export function useEditors(project: Project, userId: string): Editors | undefined {
  const [editors, setEditors] = useState<Editors>();
  useEffect(() => {
    if (!editors) {
      setEditors(new Editors(project, openOutbox(userId, project.id)));
      return;
    }
    document.addEventListener("visibilitychange", editors.flush);
    return () => {
      document.removeEventListener("visibilitychange", editors.flush);
      editors.flush();
    };
  }, [editors, project, userId]);
  useLeaveWarning(useFromEditors(editors, (all) => all.find(({ saveFailure }) => saveFailure)) !== undefined);
  return editors;
}
