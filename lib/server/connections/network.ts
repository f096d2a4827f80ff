import { lookup } from "node:dns/promises";
import type { LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { Agent, fetch, type RequestInit, type Response } from "undici";
import { DocTuneError } from "@/lib/errors";

export const PATIENCE_MILLISECONDS = 15_000;

/** Resolves a host, and gives a `lookup` that holds a connection to those addresses, whatever the name means later. */
export async function checkedLookup(host: string, isPrivate: boolean): Promise<LookupFunction> {
  const addresses = await lookup(host.replace(/^\[|\]$/g, ""), { all: true }).catch((cause) => {
    throw new DocTuneError("unavailable", `There is no server named ${host}.`, { cause });
  });
  if (!isPrivate && addresses.some(({ address }) => ipaddr.process(address).range() !== "unicast")) {
    const problem = `${host} is on a private network, which only an admin of this installation can allow.`;
    throw new DocTuneError("forbidden", problem);
  }
  return (_host, { all }, done) =>
    all ? done(null, addresses) : done(null, addresses[0].address, addresses[0].family);
}

/** Redirects are not followed, since they could lead anywhere. An answer other than a success is an error. */
export async function request(
  url: string,
  { isPrivate, maxResponseSize, ...init }: RequestInit & { isPrivate: boolean; maxResponseSize?: number },
): Promise<Response> {
  const { hostname, host } = new URL(url);
  const dispatcher = new Agent({
    connect: { lookup: await checkedLookup(hostname, isPrivate) },
    headersTimeout: PATIENCE_MILLISECONDS,
    bodyTimeout: PATIENCE_MILLISECONDS,
    pipelining: 0,
    maxResponseSize,
  });
  const response = await fetch(url, { ...init, dispatcher, redirect: "manual" }).catch((cause) => {
    throw new DocTuneError("unavailable", `${host} cannot be reached (${cause.cause?.code ?? cause.name}).`, { cause });
  });
  if (response.ok) return response;
  await response.body?.cancel();
  throw new DocTuneError("unavailable", `${host} answered ${response.status}.`);
}
