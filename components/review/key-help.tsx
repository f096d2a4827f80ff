"use client";

import { Keyboard } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useKeys } from "./keys";

export const Key = ({ children }: { children: ReactNode }) => (
  <kbd className="inline-grid h-5 min-w-5 shrink-0 place-items-center rounded border border-line-strong bg-surface px-1 font-sans text-muted text-xs">
    {children}
  </kbd>
);

const KEYS = {
  Fields: [
    ["Enter", "Confirm, and go to the next open field"],
    ["Tab", "Move on without confirming"],
    ["Shift+Enter", "A new line in the value"],
    ["Alt+B", "Blank on the form"],
    ["Alt+I", "Illegible"],
    ["Alt+Q", "Ask a question"],
    ["Alt+R", "Give a reason"],
    ["Alt+X", "Make it unlabelled again"],
    ["Ctrl+Z", "Undo; with Shift, redo"],
  ],
  Tables: [
    ["Enter", "Next cell; in the new row, confirm"],
    ["Ctrl+Enter", "Confirm the table"],
    ["↑+↓", "Row above or below"],
    ["Alt+Enter", "Add a row below"],
    ["Alt+Shift+Delete", "Remove the row"],
    ["Alt+A", "Add the rows that are offered"],
    ["Ctrl+V", "Paste cells from a spreadsheet"],
  ],
  "The page": [
    ["Click", "Fill the field with a word"],
    ["Shift+Click", "Add a word"],
    ["Drag", "Take several words, or draw a box"],
    ["Ctrl+F", "Find"],
    ["PgUp+PgDn", "Turn the page"],
  ],
  Documents: [
    ["Alt+N", "Next document"],
    ["Alt+P", "Previous document"],
    ["Alt+M", "Have a model draft it"],
    ["1 to 9", "Choose a class; 0 for none"],
    ["C", "Cut before this page, or join"],
  ],
};

export function KeyHelp() {
  const [open, setOpen] = useState(false);
  useKeys({ "?": () => setOpen(true), f1: () => setOpen(true) });
  const trigger = (
    <Button variant="ghost" size="sm" aria-label="Keys" title="Keys (? or F1)">
      <Keyboard aria-hidden />
    </Button>
  );
  return (
    <Dialog
      title="Keys"
      description="On a Mac, Ctrl is ⌘ and Alt is Option."
      size="md"
      trigger={trigger}
      open={open}
      onOpenChange={setOpen}
    >
      <div className="grid gap-x-8 gap-y-5 text-[13px] sm:grid-cols-2">
        {Object.entries(KEYS).map(([title, keys]) => (
          <section key={title}>
            <h3 className="mb-1 font-semibold">{title}</h3>
            <dl>
              {keys.map(([names, meaning]) => (
                <div key={names} className="flex flex-row-reverse items-center justify-between gap-3 py-0.5">
                  <dt className="flex gap-0.5">
                    {names.split("+").map((name) => (
                      <Key key={name}>{name}</Key>
                    ))}
                  </dt>
                  <dd>{meaning}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
