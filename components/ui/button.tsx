import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import Link from "next/link";
import type { ComponentProps } from "react";

const VARIANTS = {
  primary: "border-transparent bg-accent text-on-accent shadow-card hover:bg-accent/90",
  secondary: "border-line-strong bg-surface text-ink shadow-card hover:bg-subtle",
  ghost: "border-transparent text-muted hover:bg-subtle hover:text-ink",
  danger: "border-wrong/40 bg-surface text-wrong shadow-card hover:bg-wrong-soft",
};

const SIZES = { sm: "h-7 gap-1 px-2 text-xs [&_svg]:size-3.5", md: "h-8 gap-1.5 px-3 text-sm [&_svg]:size-4" };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

function buttonClass({ variant = "secondary", size = "md", className }: Look) {
  return clsx(
    "inline-flex shrink-0 items-center justify-center whitespace-nowrap rounded-md border font-medium transition-colors",
    "disabled:pointer-events-none disabled:opacity-50",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

/** `busy` disables the button and shows a spinner. Icons among the children are sized to fit. */
export function Button({
  variant,
  size,
  className,
  busy,
  disabled,
  children,
  ...props
}: ComponentProps<"button"> & Look & { busy?: boolean }) {
  return (
    <button type="button" className={buttonClass({ variant, size, className })} disabled={disabled || busy} {...props}>
      {busy && <LoaderCircle aria-hidden className="animate-spin" />}
      {children}
    </button>
  );
}

/** A link that looks like a button. With `download` it is a plain anchor, so that the router never prefetches it. */
export function LinkButton({ variant, size, className, ...props }: ComponentProps<"a"> & Look & { href: string }) {
  const Anchor = props.download ? "a" : Link;
  return <Anchor className={buttonClass({ variant, size, className })} {...props} />;
}
