import { LabelEditor } from "./label-editor";
import type { Outbox } from "./outbox";

const MOST_KEPT = 30;

/** The editors of the documents that were opened lately, and of any that still have something to save. */
export class Editors {
  private readonly editors = new Map<string, LabelEditor>();
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly projectId: string,
    private readonly tab: string,
    private readonly outbox: Outbox,
  ) {
    for (const documentId of outbox.documentIds()) this.of(documentId).flush();
  }

  of(documentId: string): LabelEditor {
    const seat = { projectId: this.projectId, documentId, tab: this.tab };
    const announce = () => {
      for (const listener of this.listeners) listener();
    };
    const editor = this.editors.get(documentId) ?? new LabelEditor(seat, this.outbox, announce);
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
