import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Button } from "./button";

type IconButtonProps = ComponentProps<"button"> & { label: string; icon: LucideIcon; keys?: string };

/** For a toolbar. Pressing it leaves the caret in the field that is being filled. */
export function IconButton({ label, icon: Icon, keys, ...props }: IconButtonProps) {
  return (
    <Button
      variant="ghost"
      size="sm"
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      onMouseDown={(event) => event.preventDefault()}
      {...props}
    >
      <Icon aria-hidden />
    </Button>
  );
}
