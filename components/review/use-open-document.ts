import { useEffect } from "react";
import { callOnLeaving } from "@/components/call";
import type { LabelEditor } from "./label-editor";

const POLL_MILLISECONDS = { drafting: 400, usual: 3000 };

/** Keeps a document up to date while it is on the screen, and holds its lease for someone who may edit. */
export function useOpenDocument(editor: LabelEditor, mayEdit: boolean): void {
  useEffect(() => {
    if (!mayEdit) return;
    const release = () => callOnLeaving("releaseLease", editor.seat);
    editor.open();
    addEventListener("pagehide", release);
    return () => {
      removeEventListener("pagehide", release);
      editor.close();
    };
  }, [editor, mayEdit]);

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let isShown = true;
    async function poll() {
      if (!document.hidden || !editor.getState().review) await editor.refresh();
      if (isShown)
        timer = setTimeout(poll, POLL_MILLISECONDS[editor.getState().review?.isDrafting ? "drafting" : "usual"]);
    }
    const onReturn = () => document.hidden || editor.refresh();
    poll();
    document.addEventListener("visibilitychange", onReturn);
    return () => {
      isShown = false;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", onReturn);
    };
  }, [editor]);
}
