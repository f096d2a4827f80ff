import { useSearchParams } from "next/navigation";

/** A choice that lives in the address, so that it survives a reload and can be passed on. */
export function useUrlState(name: string): [string | null, (value: string | null) => void] {
  function set(value: string | null) {
    const url = new URL(window.location.href);
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
    window.history.replaceState(null, "", url);
  }
  return [useSearchParams().get(name), set];
}
