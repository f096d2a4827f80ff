import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { DocTuneError } from "@/lib/errors";
import { type SignedIn, whoIsSignedIn } from "@/lib/server/accounts/auth";
import { PATH_HEADER } from "@/lib/server/http/guard";

/** Who is looking at this page. Anyone who is signed out is sent to sign in. */
export const currentActor = cache(async (): Promise<SignedIn> => {
  const request = await headers();
  const next = request.get(PATH_HEADER) ?? "/";
  return (
    (await whoIsSignedIn(request)) ?? redirect(next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`)
  );
});

/** Shows the "not found" page when an operation's subject is missing or is not this person's to see. */
export async function orNotFound<Result>(result: Promise<Result>): Promise<Result> {
  try {
    return await result;
  } catch (error) {
    if (error instanceof DocTuneError && ["not-found", "forbidden", "invalid"].includes(error.code)) notFound();
    throw error;
  }
}

export const PAGE_SIZE = 25;

/** One page of a long list. `asked` is its number as it stands in the address. */
export function pageOf<Item>(items: Item[], asked: string | undefined) {
  const pages = Math.max(1, Math.ceil(items.length / PAGE_SIZE));
  const page = Math.min(pages, Math.max(1, Math.floor(Number(asked)) || 1));
  return { shown: items.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), page, pages };
}
