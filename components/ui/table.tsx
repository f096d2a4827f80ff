import clsx from "clsx";
import type { ComponentProps } from "react";

/** Takes plain `<thead>`, `<tbody>` and `<tr>`, with `Th` and `Td` for cells. It looks best in a flush `Card`. */
export function Table({ className, ...props }: ComponentProps<"table">) {
  return (
    <div className="relative overflow-x-auto print:overflow-visible">
      <table
        className={clsx(
          "w-full text-left text-[13px] print:text-[11px] [&>tbody>tr:hover]:bg-canvas [&>tbody>tr]:border-t",
          className,
        )}
        {...props}
      />
    </div>
  );
}

const CELL = "px-2 py-2 first:pl-4 last:pr-4 md:px-3 print:px-1.5";

export function Th({ numeric, className, ...props }: ComponentProps<"th"> & { numeric?: boolean }) {
  return (
    <th
      scope="col"
      className={clsx(CELL, "whitespace-nowrap font-medium text-muted text-xs", numeric && "text-right", className)}
      {...props}
    />
  );
}

export function Td({ numeric, className, ...props }: ComponentProps<"td"> & { numeric?: boolean }) {
  return <td className={clsx(CELL, numeric && "whitespace-nowrap text-right", className)} {...props} />;
}
