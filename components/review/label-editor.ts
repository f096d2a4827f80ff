import { attemptAsync, isEqual } from "es-toolkit";
import { call, type ResultOf } from "@/components/call";
import { messageOf } from "@/lib/errors";
import { applyChanges, type Change, changesTo, joinChanges } from "@/lib/labels/changes";
import type { Label } from "@/lib/labels/label";
import { entriesAt } from "@/lib/labels/places";
import { fitValue } from "@/lib/labels/typed-values";
import { changesOfEdit, cleared, type Entries, ownerOf, withDraft } from "@/lib/review/edits";
import { locate } from "@/lib/review/locate";
import { rebased } from "@/lib/review/rebase";
import { entriesSetAside } from "@/lib/review/set-aside";
import type { PlacedWord } from "@/lib/review/words";
import type { Schema } from "@/lib/schema/schema";
import { isBlank } from "@/lib/values/json";
import type { Outbox } from "./outbox";
import { SaveQueue, type Seat } from "./save-queue";

export type Review = ResultOf<"getReview">;

/** Once a tab has found that someone else has the document, it edits again only when its person asks to. */
type Access = "editing" | "watching" | "taken-over";

export type EditorState = {
  /** Missing until the document has loaded. */
  review?: Review;
  loadFailure?: string;
  /** Missing while they are being read. */
  words?: PlacedWord[];
  wordsFailure?: string;
  /** The saved label with the unsaved edits laid over it. */
  label: Label;
  /** And with the draft in its gaps. */
  shown: Label;
  access: Access;
  /** The place of the value that is being typed. It can be finished whatever the access. */
  typingAt?: string;
  isSaved: boolean;
  saveFailure: SaveQueue["failure"];
  canUndo: boolean;
  canRedo: boolean;
};

/** `typing` names the place, so that a run of keys in it is undone as one. */
type Step = { changes: Change[]; typing?: string };

/** One document's label while it is edited. It outlives the view, so saving and undo go on after a move to the next. */
export class LabelEditor {
  private review?: Review;
  private loadFailure?: string;
  private words?: PlacedWord[];
  private wordsFailure?: string;
  private wordsAskedFor = false;
  private readonly saves: SaveQueue;
  private done: Step[] = [];
  private undone: Step[] = [];
  /** The run of keys that is under way. It is shown over all else, so that no value changes under its typist. */
  private typing?: Step;
  private access: Access = "editing";
  private isOpen = false;
  private hasHeldLease = false;
  /** The last request for the lease, which a release must not overtake. */
  private leasing?: Promise<{ isHeld: boolean }>;
  /** Rises when the access is reset, which outdates the answers that are on their way. */
  private turn = 0;
  private readonly listeners = new Set<() => void>();
  private state: EditorState;
  readonly ids: { projectId: string; documentId: string };
  /** The draft at this place stays as it is, so that Enter confirms what was seen. */
  lookedAt?: string;

  constructor(
    readonly seat: Seat,
    outbox: Outbox,
    private readonly onChange: () => void,
  ) {
    this.ids = { projectId: seat.projectId, documentId: seat.documentId };
    this.saves = new SaveQueue(seat, outbox, {
      onSaved: (sent, { revision, conflicts, standing, holder }) => {
        if (this.review && revision >= this.review.revision) {
          const label = applyChanges(this.review.label, sent);
          this.receive({
            ...this.review,
            revision,
            conflicts,
            holder,
            label: applyChanges(label, changesTo(label, standing)),
          });
        }
        this.publish();
      },
      onFailed: () => this.publish(),
      onOtherFields: () => this.refresh(),
    });
    this.state = this.currentState();
  }

  readonly getState = (): EditorState => this.state;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  flush(): Promise<void> {
    return this.saves.flush();
  }

  discardUnsaved(): void {
    this.saves.discard();
    this.publish();
  }

  /** From now on each refresh takes or renews the document's lease, if it is free. */
  open(): void {
    this.isOpen = true;
    this.resetAccess();
  }

  /** Lets the next person have the document, once all is saved. */
  async close(): Promise<void> {
    this.isOpen = false;
    this.lookedAt = undefined;
    this.resetAccess();
    await Promise.all([this.flush(), attemptAsync(async () => this.leasing)]);
    // A lease that cannot be released runs out.
    if (!this.isOpen) await attemptAsync(() => call("releaseLease", this.seat));
  }

  async takeOver(): Promise<void> {
    await this.flush();
    await call("takeLease", { ...this.seat, takeOver: true });
    await this.refresh();
    this.resetAccess();
    this.hasHeldLease = true;
  }

  /** Fetches the newest label, draft and fields, and who has the document. */
  async refresh(): Promise<void> {
    this.loadWords();
    const { turn } = this;
    try {
      if (this.isOpen && this.access === "editing") {
        this.leasing = call("takeLease", this.seat);
        const { isHeld } = await this.leasing;
        this.hasHeldLease ||= isHeld && turn === this.turn;
      }
      const fresh = await call("getReview", this.seat);
      const isOutdated = this.review && (turn !== this.turn || fresh.revision < this.review.revision);
      if (!isOutdated) this.receive({ ...fresh, draft: this.heldDraft(fresh) });
      this.loadFailure = undefined;
    } catch (error) {
      this.loadFailure = messageOf(error);
    }
    this.publish();
  }

  /** `typing` is the place of a value that a key has changed. Any other edit ends the run of keys. */
  edit(entries: Entries, typing?: string): void {
    const { review, label, shown, typingAt } = this.state;
    const isFinishing = typingAt !== undefined && typingAt in entries;
    if (!review || (this.access !== "editing" && !isFinishing)) return;
    const changes = changesOfEdit(review.schema, label, shown, entries);
    if (changes.length === 0) return;
    if (typing && this.typing?.typing === typing) {
      this.typing.changes = joinChanges(this.typing.changes, changes);
    } else {
      const step = { changes, typing };
      this.done.push(step);
      this.typing = typing ? step : undefined;
    }
    this.undone = [];
    this.saves.add(changes);
    this.publish();
  }

  /** The caret has left the value that was being typed. */
  stopTyping(): void {
    if (!this.typing) return;
    this.typing = undefined;
    this.publish();
  }

  /** Each returns the place that it changed. */
  readonly undo = () => this.reverse(this.done, this.undone);
  readonly redo = () => this.reverse(this.undone, this.done);

  /** Ends some conflicts, keeping what stands or taking what was set aside. */
  resolve(places: string[], take: "saved" | "set-aside"): void {
    if (!this.review || this.access !== "editing") return;
    this.stopTyping();
    const { schema, conflicts } = this.review;
    const { label, shown } = this.state;
    const taken = conflicts.filter(({ place }) => take === "set-aside" && places.includes(place));
    this.review = { ...this.review, conflicts: conflicts.filter(({ place }) => !places.includes(place)) };
    this.saves.add(changesOfEdit(schema, label, shown, entriesSetAside(taken)), places);
    this.publish();
    this.flush();
  }

  private resetAccess(): void {
    this.turn++;
    this.access = "editing";
    this.hasHeldLease = false;
    this.typing = undefined;
    this.review &&= { ...this.review, holder: null };
    this.publish();
  }

  private receive(fresh: Review): void {
    const { fieldsVersion, label, holder } = fresh;
    const schema = this.review?.fieldsVersion === fieldsVersion ? this.review.schema : fresh.schema;
    const conflicts = fresh.conflicts.filter(({ place }) => !this.saves.resolved.includes(place));
    this.review = { ...fresh, schema, conflicts };
    if (fieldsVersion !== this.saves.fieldsVersion) {
      this.saves.rebase(fieldsVersion, rebased(schema, label, this.saves.unsaved));
      this.carryOnTyping(schema, applyChanges(label, this.saves.unsaved));
      this.forgetSteps();
    }
    if (holder && this.isOpen && this.access === "editing") {
      this.access = this.hasHeldLease || this.typing ? "taken-over" : "watching";
      this.forgetSteps();
    }
  }

  /** Other fields may have made a number of "12." before its last key. The text stays, unless its control has gone. */
  private carryOnTyping(schema: Schema, label: Label): void {
    const place = this.typing?.typing;
    const entry = place && this.state.shown[place];
    const field = place && locate(schema, label, place)?.field;
    this.typing = undefined;
    if (!entry || !field || field.kind === "list") return;
    const isOwn =
      label[place]?.state === entry.state && isEqual(fitValue(field, entry.value), { value: label[place].value });
    this.typing = { typing: place, changes: [{ place, before: label[place] ?? null, after: entry }] };
    if (isOwn) this.saves.add(changesTo(label, { [place]: entry }));
  }

  /** They would put back entries that suited other fields, or that someone else has worked on since. */
  private forgetSteps(): void {
    this.done = [];
    this.undone = [];
  }

  private reverse(from: Step[], to: Step[]): string | undefined {
    const step = this.access === "editing" && from.pop();
    if (!step) return undefined;
    this.typing = undefined;
    // Each starts from what this person had made, so undoing over someone else's later edit is a conflict too.
    const changes = step.changes.map(({ place, before, after }) => ({ place, before: after, after: before }));
    to.push({ changes });
    this.saves.add(changes);
    this.publish();
    return step.typing ?? changes.at(-1)?.place;
  }

  private heldDraft({ schema, fieldsVersion, draft, isBlind }: Review): Label {
    const old = this.review?.fieldsVersion === fieldsVersion ? this.review.draft : {};
    const owner = this.lookedAt && ownerOf(schema, this.state.shown, this.lookedAt);
    const held = owner && !isBlind ? entriesAt(old, owner) : [];
    if (!owner || held.every(([, { value, sections }]) => isBlank(value) && !sections)) return draft;
    return applyChanges(draft, changesTo(draft, { ...cleared(draft, owner), ...Object.fromEntries(held) }));
  }

  private async loadWords(): Promise<void> {
    if (this.wordsAskedFor) return;
    this.wordsAskedFor = true;
    const [error, words] = await attemptAsync(() => call("getWords", this.ids));
    [this.words, this.wordsFailure] = words ? [words, undefined] : [undefined, messageOf(error)];
    this.wordsAskedFor = this.words !== undefined;
    this.publish();
  }

  private currentState(): EditorState {
    const { review, loadFailure, words, wordsFailure, saves } = this;
    const label = applyChanges(review?.label ?? {}, [...saves.unsaved, ...(this.typing?.changes ?? [])]);
    return {
      review,
      loadFailure,
      words,
      wordsFailure,
      label,
      shown: review ? withDraft(review.schema, label, review.draft) : label,
      access: this.access,
      typingAt: this.typing?.typing,
      isSaved: saves.isIdle,
      saveFailure: saves.failure,
      canUndo: this.access === "editing" && this.done.length > 0,
      canRedo: this.undone.length > 0,
    };
  }

  private publish(): void {
    this.state = this.currentState();
    for (const listener of this.listeners) listener();
    this.onChange();
  }
}
