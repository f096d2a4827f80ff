import { call, type ResultOf } from "@/components/call";
import { DocTuneError, messageOf } from "@/lib/errors";
import { type Change, joinChanges } from "@/lib/labels/changes";
import type { Outbox } from "./outbox";

const PAUSE_MILLISECONDS = 400;
const RETRY_MILLISECONDS = 2000;

/** Sends one document's changes in order, and tries again until the server has them. */
export class SaveQueue {
  /** A batch that has been tried may have arrived, so it is sent again as it was and nothing joins it. */
  private tried: Change[][];
  private waiting: Change[] = [];
  private resolved: string[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  private sending?: Promise<void>;
  /** One that `lasts`, such as the document being gone, will not mend by trying again. */
  failure: { message: string; lasts: boolean } | null = null;

  constructor(
    private readonly ids: { projectId: string; documentId: string },
    private readonly outbox: Outbox,
    private readonly listener: { onSaved(sent: Change[], reply: ResultOf<"saveLabel">): void; onFailed(): void },
  ) {
    this.tried = outbox.adopt(ids.documentId);
  }

  get unsaved(): Change[] {
    return [...this.tried.flat(), ...this.waiting];
  }

  get isIdle(): boolean {
    return this.tried.length + this.waiting.length + this.resolved.length === 0;
  }

  add(changes: Change[], resolved: string[] = []): void {
    this.waiting = joinChanges(this.waiting, changes);
    this.resolved.push(...resolved);
    this.store();
    this.sendAfter(PAUSE_MILLISECONDS);
  }

  /** Ends when everything is saved, or when a save has failed and its retry is set. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.sending ??= this.send().finally(() => {
      this.sending = undefined;
    });
    return this.sending;
  }

  discard(): void {
    this.tried = [];
    this.waiting = [];
    this.resolved = [];
    this.failure = null;
    this.store();
  }

  private sendAfter(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), milliseconds);
  }

  private store(): void {
    this.outbox.write(
      this.ids.documentId,
      [...this.tried, this.waiting].filter((batch) => batch.length > 0),
    );
  }

  private async send(): Promise<void> {
    while (!this.isIdle) {
      if (this.tried.length === 0) this.tried.push(this.waiting.splice(0));
      const [changes] = this.tried;
      const resolved = [...this.resolved];
      try {
        const reply = await call("saveLabel", { ...this.ids, changes, resolved });
        this.tried.shift();
        this.resolved.splice(0, resolved.length);
        this.failure = null;
        this.store();
        this.listener.onSaved(changes, reply);
      } catch (error) {
        const lasts = error instanceof DocTuneError && !["unavailable", "signed-out"].includes(error.code);
        this.failure = { message: messageOf(error), lasts };
        this.sendAfter(RETRY_MILLISECONDS);
        this.listener.onFailed();
        return;
      }
    }
  }
}
