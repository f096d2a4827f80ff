"use client";

import { useRouter, useSearchParams } from "next/navigation";
import { Pager } from "./pager";

/** For a list that the server draws: its page lives in the address. */
export function AddressPager(position: { page: number; pages: number }) {
  const [router, query] = [useRouter(), useSearchParams()];
  const show = (page: number) =>
    router.push(`?${new URLSearchParams({ ...Object.fromEntries(query), page: String(page) })}`);
  return <Pager {...position} onChange={show} />;
}
