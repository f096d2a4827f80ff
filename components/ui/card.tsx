import clsx from "clsx";
import { type ReactNode, useId } from "react";

interface CardProps {
  /** With a title the card is a region of that name. */
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** Lets a table or a list run to the card's edges. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
}

export function Card({ title, description, actions, flush, className, children }: CardProps) {
  const id = useId();
  return (
    <section
      aria-labelledby={title ? id : undefined}
      className={clsx("min-w-0 rounded-lg border bg-surface shadow-card", flush && "overflow-hidden", className)}
    >
      {title && (
        <header
          className={clsx(
            "flex break-after-avoid flex-wrap items-start justify-between gap-x-4 gap-y-2 px-4 pt-3.5",
            flush && "border-b pb-3",
          )}
        >
          <div className="min-w-0 flex-1 basis-48">
            <h2 id={id} className="font-semibold">
              {title}
            </h2>
            {description && <p className="mt-0.5 text-muted text-xs">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </header>
      )}
      {flush ? children : <div className="p-4">{children}</div>}
    </section>
  );
}
