import { DocTuneError } from "@/lib/errors";
import type { Operations } from "@/lib/server/operations";

/** Sends a request to this server and returns its JSON, or throws its error as a `DocTuneError`. */
async function request<Result>(path: string, init?: RequestInit): Promise<Result> {
  const unreachable = (cause: unknown) => {
    throw new DocTuneError("unavailable", "The server cannot be reached. Check that DocTune is running.", { cause });
  };
  const response = await fetch(path, init).catch(unreachable);
  const body = await response.json().catch(unreachable);
  if (!response.ok) throw new DocTuneError(body.error.code, body.error.message);
  return body;
}

export const post = <Result>(path: string, body: unknown, signal?: AbortSignal): Promise<Result> =>
  request(path, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });

export type ResultOf<Name extends keyof Operations> = Awaited<ReturnType<Operations[Name]>>;

/** Calls an operation from the browser. Input and result travel as JSON, so an operation gives dates as ISO text. */
export const call = <Name extends keyof Operations>(
  name: Name,
  input: Parameters<Operations[Name]>[1],
  signal?: AbortSignal,
): Promise<ResultOf<Name>> => post(`/api/call/${name}`, input, signal);

/** Calls an operation from a page that is closing. Nobody is left to hear the answer. */
export function callOnLeaving<Name extends keyof Operations>(name: Name, input: Parameters<Operations[Name]>[1]): void {
  navigator.sendBeacon(`/api/call/${name}`, new Blob([JSON.stringify(input)], { type: "application/json" }));
}
