import { call, type ResultOf } from "@/components/call";
import { DocTuneError, messageOf } from "@/lib/errors";
import { type Change, joinChanges } from "@/lib/labels/changes";
import type { Outbox } from "./outbox";

const PAUSE_MILLISECONDS = 400;
const RETRY_MILLISECONDS = 2000;

/** A document, as one browser tab edits it. */
export type Seat = { projectId: string; documentId: string; tab: string };

type Listener = {
  onSaved(sent: Change[], reply: ResultOf<"saveLabel">): void;
  onFailed(): void;
  /** The server has other fields than the changes were made against. It is to fetch them and call `rebase`. */
  onOtherFields(): Promise<void>;
};

/** Sends one document's changes in order, and tries again until the server has them. */
export class SaveQueue {
  /** A batch that has been tried may have arrived, so it is sent again as it was and nothing joins it. */
  private tried: Change[][];
  private waiting: Change[] = [];
  /** The places of the conflicts that have been ended here, which the server does not know yet. */
  resolved: string[] = [];
  /** Of the fields that the changes were made against. For those left by an earlier visit it is not known. */
  fieldsVersion = "";
  private timer?: ReturnType<typeof setTimeout>;
  private sending?: Promise<void>;
  /** One that `lasts`, such as the document being gone, will not mend by trying again. */
  failure: { message: string; lasts: boolean } | null = null;

  constructor(
    private readonly seat: Seat,
    private readonly outbox: Outbox,
    private readonly listener: Listener,
  ) {
    this.tried = outbox.adopt(seat.documentId);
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

  /** Puts changes that suit other fields in the place of all that is unsaved. */
  rebase(fieldsVersion: string, changes: Change[]): void {
    this.fieldsVersion = fieldsVersion;
    this.tried = changes.length > 0 ? [changes] : [];
    this.waiting = [];
    this.store();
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
      this.seat.documentId,
      [...this.tried, this.waiting].filter((batch) => batch.length > 0),
    );
  }

  private async send(): Promise<void> {
    while (!this.isIdle) {
      if (this.tried.length === 0) this.tried.push(this.waiting.splice(0));
      const [changes] = this.tried;
      const resolved = [...this.resolved];
      const { fieldsVersion } = this;
      try {
        const reply = await call("saveLabel", { ...this.seat, changes, resolved, fieldsVersion });
        if (this.tried[0] === changes) this.tried.shift();
        this.resolved.splice(0, resolved.length);
        this.failure = null;
        this.store();
        this.listener.onSaved(changes, reply);
      } catch (error) {
        if (error instanceof DocTuneError && error.code === "conflict") await this.listener.onOtherFields();
        if (this.fieldsVersion !== fieldsVersion) continue;
        const lasts = error instanceof DocTuneError && !["unavailable", "signed-out", "conflict"].includes(error.code);
        this.failure = { message: messageOf(error), lasts };
        this.sendAfter(RETRY_MILLISECONDS);
        this.listener.onFailed();
        return;
      }
    }
  }
}
