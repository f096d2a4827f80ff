import { vi } from "vitest";
import { Editors } from "@/components/review/editors";
import type { LabelEditor } from "@/components/review/label-editor";
import { openOutbox } from "@/components/review/outbox";
import { SaveQueue } from "@/components/review/save-queue";
import { DocTuneError } from "@/lib/errors";
import { labelCells } from "@/lib/labels/cells";
import { textOf } from "@/lib/labels/describe";
import { columnsOf } from "@/lib/labels/places";
import { confirmed, edited } from "@/lib/review/edits";
import { locate } from "@/lib/review/locate";
import { cellPlace, rowsOf, spareRowOf, withCell } from "@/lib/review/table-edits";
import { operations } from "@/lib/server/operations";
import type { Actor } from "@/lib/server/permissions";

const tabs = new Map<string, SimulatedTab>();

/** The saves that have reached the server, for a test to read and to empty. */
export const delivered: { documentId: string }[] = [];

async function serve(address: string, { body }: RequestInit): Promise<Response> {
  const [name, input] = [address.split("/").at(-1), JSON.parse(body as string)];
  if (name === "getWords") return Response.json([]);
  const { actor, network } = tabs.get(input.tab);
  if (network === "down") throw new TypeError("Failed to fetch");
  const response = await operations[name](actor, input).then(Response.json, (error) => {
    if (!(error instanceof DocTuneError)) throw error;
    return Response.json({ error: { code: error.code, message: error.message } }, { status: 400 });
  });
  if (name === "saveLabel") delivered.push(input);
  if (network === "loses-replies") throw new TypeError("Failed to fetch");
  return response;
}

/** Stands in for the browser's storage and timers, and hands its requests straight to the operations. */
export function simulateBrowser(): void {
  const storage = {
    setItem(key, value) {
      this[key] = value;
    },
    removeItem(key) {
      delete this[key];
    },
  };
  vi.stubGlobal("localStorage", Object.create(storage));
  vi.stubGlobal("fetch", serve);
  // The test says when a timer fires, so that a seed always gives the same order.
  vi.spyOn(SaveQueue.prototype, "sendAfter").mockImplementation(() => {});
}

/** A person at the reviewer, with its real editors, save queues and outbox under their keys. */
export class SimulatedTab {
  network: "up" | "down" | "loses-replies" = "up";
  editors: Editors;
  editor?: LabelEditor;
  /** What the person means to type, and how many of its keys they have pressed. */
  intent?: { place: string; field: string; text: string; pressed: number };

  constructor(
    readonly id: string,
    readonly actor: Actor,
    private readonly projectId: string,
  ) {
    tabs.set(id, this);
  }

  /** Forgets all but what lies in the browser's storage. */
  async reload(): Promise<void> {
    const documentId = this.editor?.ids.documentId;
    this.editor = undefined;
    this.editors = new Editors(this.projectId, this.id, openOutbox(this.actor.userId, this.projectId));
    await this.editors.flush();
    await this.open(documentId);
  }

  async open(documentId?: string): Promise<void> {
    this.intent = undefined;
    await this.editor?.close();
    this.editor = documentId ? this.editors.of(documentId) : undefined;
    this.editor?.open();
    await this.editor?.refresh();
  }

  async takeOver(): Promise<void> {
    if (this.state?.access === "editing" || this.network !== "up") return;
    this.intent = undefined;
    await this.editor?.takeOver();
  }

  get state() {
    const state = this.editor?.getState();
    return state?.review && state;
  }

  /** Clicks into a field, or into a row of a list, which selects what is there. Returns whether it can be edited. */
  begin(field: string, row: number, text: string): boolean {
    this.editor?.stopTyping();
    this.intent = undefined;
    const found = this.state?.access === "editing" && locate(this.state.review.schema, this.state.shown, field);
    if (!found) return false;
    const rows = rowsOf(this.state.shown, found);
    const isList = found.field.kind === "list";
    const place = isList ? cellPlace(found, rows[row] ?? spareRowOf(rows), columnsOf(found.field)[0]) : field;
    this.intent = { place, field, text, pressed: 0 };
    return true;
  }

  /** Like a typist who looks at the page: each key is added to whatever the control holds by then. */
  type(keys: number): void {
    const { intent } = this;
    for (const key of intent?.text.slice(intent.pressed, intent.pressed + keys) ?? "") {
      const { review, shown } = this.state;
      const { place } = intent;
      const found = locate(review.schema, shown, place);
      if (!found || found.field.kind === "list") {
        // The control has gone, and the caret with it.
        this.intent = undefined;
        return;
      }
      const entry = edited(shown[place], { value: (intent.pressed++ > 0 ? textOf(shown[place]?.value) : "") + key });
      this.editor.edit(found.cell ? withCell(shown, found.cell, place, entry) : { [place]: entry }, place);
    }
  }

  /** The values on the screen in a field. */
  reads(field: string): string[] {
    const cells = this.state ? labelCells(this.state.review.schema, this.state.shown) : [];
    return cells.filter(({ slot }) => slot.place === field).map(({ entry }) => textOf(entry.value));
  }

  async confirm(field: string): Promise<void> {
    const found = this.state && locate(this.state.review.schema, this.state.shown, field);
    const { entries } = found ? confirmed(this.state.shown, field, found.field) : {};
    const mayEdit = this.state?.access === "editing" || this.state?.typingAt === field;
    if (entries && mayEdit) this.editor.edit(entries);
    this.editor?.stopTyping();
    this.intent = undefined;
    await this.editor?.flush();
  }
}
