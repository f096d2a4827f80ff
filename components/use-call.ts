import useSWR, { type SWRConfiguration } from "swr";
import type { Operations } from "@/lib/server/operations";
import { call, type ResultOf } from "./call";

/** Reads through an operation, again whenever its input changes. A null input reads nothing. */
export function useCall<Name extends keyof Operations>(
  name: Name,
  input: Parameters<Operations[Name]>[1] | null,
  options?: SWRConfiguration<ResultOf<Name>, Error>,
) {
  return useSWR<ResultOf<Name>, Error>(input && [name, input], input && (() => call(name, input)), {
    revalidateOnFocus: false,
    ...options,
  });
}
