import clsx from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";

interface Labelled {
  label: string;
  /** Keeps the label for screen readers alone, as in a toolbar or a table cell. */
  hideLabel?: boolean;
  hint?: ReactNode;
  error?: string;
  /** Styles the wrapper around label, control and hint. */
  className?: string;
}

const CONTROL =
  "w-full rounded-md border border-line-strong bg-surface px-2.5 text-sm text-ink shadow-card disabled:bg-subtle disabled:text-muted aria-invalid:border-wrong";

interface Wiring {
  id: string;
  "aria-invalid": true | undefined;
  "aria-describedby": string | undefined;
}

function Field({ label, hideLabel, hint, error, className, control }: Labelled & { control(w: Wiring): ReactNode }) {
  const id = useId();
  const note = error || hint;
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1", className)}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "font-medium text-[13px]"}>
        {label}
      </label>
      {control({ id, "aria-invalid": error ? true : undefined, "aria-describedby": note ? `${id}-note` : undefined })}
      {note && (
        <p
          id={`${id}-note`}
          role={error ? "alert" : undefined}
          className={clsx("text-xs", error ? "text-wrong" : "text-muted")}
        >
          {note}
        </p>
      )}
    </div>
  );
}

export function Input({ label, hideLabel, hint, error, className, ...props }: Labelled & ComponentProps<"input">) {
  return (
    <Field
      {...{ label, hideLabel, hint, error, className }}
      control={(wiring) => <input className={clsx(CONTROL, "h-8")} {...wiring} {...props} />}
    />
  );
}

export function Textarea({
  label,
  hideLabel,
  hint,
  error,
  className,
  ...props
}: Labelled & ComponentProps<"textarea">) {
  return (
    <Field
      {...{ label, hideLabel, hint, error, className }}
      control={(wiring) => <textarea rows={3} className={clsx(CONTROL, "py-1.5")} {...wiring} {...props} />}
    />
  );
}

/** The browser's own select; its children are `<option>`s. */
export function Select({ label, hideLabel, hint, error, className, ...props }: Labelled & ComponentProps<"select">) {
  return (
    <Field
      {...{ label, hideLabel, hint, error, className }}
      control={(wiring) => <select className={clsx(CONTROL, "h-8 truncate")} {...wiring} {...props} />}
    />
  );
}

export function Checkbox({
  label,
  hideLabel,
  hint,
  className,
  ...props
}: Omit<Labelled, "error"> & Omit<ComponentProps<"input">, "type">) {
  return (
    <label className={clsx("flex items-start gap-2", className)}>
      <input type="checkbox" className="mt-0.5 size-4 shrink-0" {...props} />
      <span className={clsx(hideLabel && "sr-only")}>
        {label}
        {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
    </label>
  );
}
