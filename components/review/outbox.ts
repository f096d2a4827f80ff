import { z } from "zod";
import { type Change, changeSchema } from "@/lib/labels/changes";

/** Edits that the server has not acknowledged lie in the browser's storage, so that a reload or a crash loses none. */
export type Outbox = ReturnType<typeof openOutbox>;

const batchesSchema = z.array(z.array(changeSchema));

export function openOutbox(userId: string, projectId: string) {
  const prefix = `doctune edits ${userId} ${projectId} `;
  // Two tabs may have the same document open, so each writes under a key of its own.
  const tab = Math.random().toString(36).slice(2);
  const keys = (start: string) => Object.keys(localStorage).filter((key) => key.startsWith(prefix + start));

  function write(documentId: string, batches: Change[][]): void {
    const key = `${prefix}${documentId} ${tab}`;
    try {
      if (batches.length > 0) localStorage.setItem(key, JSON.stringify(batches));
      else localStorage.removeItem(key);
    } catch {
      // With storage full, the edits are still in memory and on their way, and leaving the page asks first.
    }
  }

  return {
    write,
    documentIds: () => keys("").map((key) => key.slice(prefix.length).split(" ")[0]),

    /** Takes over what earlier visits left unsent. */
    adopt(documentId: string): Change[][] {
      const left = keys(`${documentId} `);
      const batches = left.flatMap((key) => batchesSchema.safeParse(JSON.parse(localStorage[key])).data ?? []);
      for (const key of left) localStorage.removeItem(key);
      write(documentId, batches);
      return batches;
    },
  };
}
