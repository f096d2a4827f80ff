"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { Button } from "./button";

const WIDTHS = { sm: "max-w-md", md: "max-w-2xl", lg: "max-w-6xl" };

interface DialogProps {
  title: ReactNode;
  description?: ReactNode;
  /** A button that opens the dialog. Without one, pass `open`. */
  trigger?: ReactNode;
  open?: boolean;
  onOpenChange?(open: boolean): void;
  size?: keyof typeof WIDTHS;
  children: ReactNode;
}

export function Dialog({ title, description, trigger, size = "sm", children, ...state }: DialogProps) {
  // A stray click beside the dialog must not throw away what was typed into it.
  const hasInput = useRef(false);
  return (
    <Radix.Root {...state}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid grid-cols-1 place-items-center bg-black/45 p-4">
          <Radix.Content
            {...(description ? {} : { "aria-describedby": undefined })}
            onCloseAutoFocus={() => {
              hasInput.current = false;
            }}
            onInput={() => {
              hasInput.current = true;
            }}
            onInteractOutside={(event) => hasInput.current && event.preventDefault()}
            className={clsx(
              "flex max-h-[calc(100dvh-2rem)] w-full flex-col rounded-xl border bg-surface shadow-overlay outline-none",
              WIDTHS[size],
            )}
          >
            <div className="flex items-start justify-between gap-4 px-5 pt-4">
              <div className="min-w-0">
                <Radix.Title className="font-semibold text-base">{title}</Radix.Title>
                {description && <Radix.Description className="mt-0.5 text-muted">{description}</Radix.Description>}
              </div>
              <Radix.Close asChild>
                <Button variant="ghost" size="sm" aria-label="Close" className="-mr-2">
                  <X aria-hidden />
                </Button>
              </Radix.Close>
            </div>
            <div className="min-h-0 overflow-y-auto p-5 pt-4">{children}</div>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
