import { useEffect, useEffectEvent, useState, useSyncExternalStore } from "react";
import type { ResultOf } from "@/components/call";
import { useLeaveWarning } from "@/components/use-leave-warning";
import { Editors } from "./editors";
import { openOutbox } from "./outbox";
import { thisTab } from "./this-tab";

export type Project = ResultOf<"getProject">;

export type { Editors };

const never = () => () => {};

/** A value worked out from all the editors, kept up to date. */
export const useFromEditors = <Value>(editors: Editors | undefined, read: (editors: Editors) => Value) =>
  useSyncExternalStore(
    editors?.subscribe ?? never,
    () => editors && read(editors),
    () => undefined,
  );

/** Two people can be offered one document in the same moment. The one who comes second passes over it. */
export function usePassOver(editors: Editors, offeredId: string | undefined, passOver: () => void): void {
  const editor = offeredId === undefined ? undefined : editors.of(offeredId);
  const taken = useFromEditors(editors, () => (editor?.getState().access === "watching" ? editor : undefined));
  const onTaken = useEffectEvent(passOver);
  useEffect(() => {
    if (taken) onTaken();
  }, [taken]);
}

/** Missing on the server and at first, since the editors start from the browser's storage. */
export function useEditors(project: Project, userId: string): Editors | undefined {
  const [editors, setEditors] = useState<Editors>();
  useEffect(() => {
    if (!editors) {
      setEditors(new Editors(project.id, thisTab(), openOutbox(userId, project.id)));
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
