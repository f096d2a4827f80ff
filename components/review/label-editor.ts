import { attemptAsync } from "es-toolkit";
import { call, type ResultOf } from "@/components/call";
import { messageOf } from "@/lib/errors";
import { applyChanges, type Change, changesTo, joinChanges } from "@/lib/labels/changes";
import type { Label } from "@/lib/labels/label";
import { entriesAt } from "@/lib/labels/places";
import { cleared, completeEdit, type Entries, ownerOf, withDraft } from "@/lib/review/edits";
import type { PlacedWord } from "@/lib/review/words";
import type { Schema } from "@/lib/schema/schema";
import { isBlank } from "@/lib/values/json";
import type { Outbox } from "./outbox";
import { SaveQueue } from "./save-queue";

export type Review = ResultOf<"getReview">;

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
  private readonly done: Step[] = [];
  private undone: Step[] = [];
  private readonly listeners = new Set<() => void>();
  private state: EditorState;

  constructor(
    readonly ids: { projectId: string; documentId: string },
    private readonly schema: Schema,
    outbox: Outbox,
    private readonly onChange: () => void,
  ) {
    this.saves = new SaveQueue(ids, outbox, {
      onSaved: (sent, { revision, conflicts, standing }) => {
        if (this.review) {
          const label = applyChanges(this.review.label, sent);
          this.review = { ...this.review, revision, conflicts, label: applyChanges(label, changesTo(label, standing)) };
        }
        this.publish();
      },
      onFailed: () => this.publish(),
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

  /** Fetches other people's edits and a newer draft. The draft at `lookedAt` stays, so that Enter confirms what was seen. */
  async refresh(lookedAt?: () => string | undefined): Promise<void> {
    this.loadWords();
    try {
      const fresh = await call("getReview", this.ids);
      const old = this.review;
      const isCurrent = !old || (this.saves.isIdle && fresh.revision >= old.revision);
      const kept = !isCurrent && old ? { label: old.label, revision: old.revision, conflicts: old.conflicts } : {};
      this.review = { ...fresh, ...kept, draft: this.heldDraft(fresh, lookedAt?.()) };
      this.loadFailure = undefined;
    } catch (error) {
      this.loadFailure = messageOf(error);
    }
    this.publish();
  }

  edit(entries: Entries, typing?: string): void {
    const { label, shown } = this.state;
    const changes = changesTo(label, completeEdit(this.schema, label, shown, entries));
    if (changes.length === 0) return;
    const last = this.done.at(-1);
    if (typing && last?.typing === typing) last.changes = joinChanges(last.changes, changes);
    else this.done.push({ changes, typing });
    this.undone = [];
    this.saves.add(changes);
    this.publish();
  }

  /** Each returns the place that it changed. */
  readonly undo = () => this.reverse(this.done, this.undone);
  readonly redo = () => this.reverse(this.undone, this.done);

  /** Ends some conflicts, keeping what stands or taking what was set aside. */
  resolve(places: string[], take: "saved" | "set-aside"): void {
    if (!this.review) return;
    const { conflicts } = this.review;
    const taken = conflicts.filter(({ place }) => take === "set-aside" && places.includes(place));
    this.review = { ...this.review, conflicts: conflicts.filter(({ place }) => !places.includes(place)) };
    this.saves.add(
      changesTo(this.state.label, Object.fromEntries(taken.map(({ place, setAside }) => [place, setAside]))),
      places,
    );
    this.publish();
    this.flush();
  }

  private reverse(from: Step[], to: Step[]): string | undefined {
    const step = from.pop();
    if (!step) return undefined;
    // Each starts from what this person had made, so undoing over someone else's later edit is a conflict too.
    const changes = step.changes.map(({ place, before, after }) => ({ place, before: after, after: before }));
    to.push({ changes });
    this.saves.add(changes);
    this.publish();
    return step.typing ?? changes.at(-1)?.place;
  }

  private heldDraft({ draft, isBlind }: Review, place: string | undefined): Label {
    const old = this.review?.draft ?? {};
    const owner = place && ownerOf(this.schema, this.state.shown, place);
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
    const label = applyChanges(review?.label ?? {}, saves.unsaved);
    return {
      review,
      loadFailure,
      words,
      wordsFailure,
      label,
      shown: withDraft(this.schema, label, review?.draft ?? {}),
      isSaved: saves.isIdle,
      saveFailure: saves.failure,
      canUndo: this.done.length > 0,
      canRedo: this.undone.length > 0,
    };
  }

  private publish(): void {
    this.state = this.currentState();
    for (const listener of this.listeners) listener();
    this.onChange();
  }
}
