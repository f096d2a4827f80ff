/** How figures are written for people, alike on pages, in reports and on the command line. */

const NONE = "–";

/** A share from 0 to 1. Only a perfect score reads as 100%. */
export function formatPercent(share: number | null | undefined, digits = 1): string {
  if (share == null || Number.isNaN(share)) return NONE;
  const percent = share < 1 ? Math.min(share * 100, 100 - 10 ** -digits) : share * 100;
  return `${percent.toFixed(digits)}%`;
}

/** A difference between two shares, in percentage points with its sign. */
export function formatPoints(difference: number): string {
  const size = Math.abs(difference * 100).toFixed(1);
  if (Number(size) === 0) return "0.0";
  return `${difference > 0 ? "+" : "−"}${size}`;
}

/** US dollars. A price that is not known is never shown as $0. */
export function formatMoney(dollars: number | null): string {
  if (dollars === null) return "Unknown";
  if (dollars === 0) return "$0";
  const precision =
    dollars < 0.1
      ? { maximumSignificantDigits: 2 }
      : { minimumFractionDigits: dollars >= 100 && dollars.toFixed(2).endsWith(".00") ? 0 : 2 };
  return dollars.toLocaleString("en-US", { style: "currency", currency: "USD", ...precision });
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 9950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function formatDateTime(moment: Date | string, timeZone?: string): string {
  return new Date(moment).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone });
}

/** "1,200". */
export const formatWhole = (count: number): string => Math.round(count).toLocaleString("en-US");

/** "1 document", "1,200 documents". */
export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? singular : plural}`;
}

/** "88.1–93.4%". */
export const formatInterval = ([low, high]: [number, number]): string =>
  `${formatPercent(low).replace("%", "")}–${formatPercent(high)}`;

/** A cost a page, as people quote it: for 1,000 pages. */
export const formatPageCost = (perPage: number | null): string => formatMoney(perPage === null ? null : perPage * 1000);

/** AUC-50-Calibrated, in points. */
export const formatAuc = (auc: number | null | undefined): string => (auc == null ? NONE : (auc * 100).toFixed(2));
