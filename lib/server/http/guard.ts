import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";

const parse = (url: string) => (URL.canParse(url) ? new URL(url) : undefined);

/** Why a request is turned away before it reaches any page or route, if it is. */
export function refusalOf({ method, headers }: Pick<IncomingMessage, "method" | "headers">, publicUrl: URL) {
  // A name that is not ours was pointed here by someone else's DNS, to make their page look like our own.
  const name = parse(`http://${headers.host ?? ""}`)?.hostname.replace(/^\[|\]$/g, "") ?? "";
  if (!isIP(name) && !["localhost", hostname().toLowerCase(), publicUrl.hostname].includes(name)) {
    return "DocTune does not answer to this host name. Start it with --url set to the address that people use.";
  }
  if (method === "GET" || method === "HEAD" || headers.origin === undefined) return undefined;
  const isOurs = headers.origin === publicUrl.origin || parse(headers.origin)?.host === headers.host;
  return isOurs ? undefined : "This request came from a page of another site.";
}

export function securityHeaders({ nonce, dev }: { nonce: string; dev: boolean }): Record<string, string> {
  return {
    "content-security-policy": [
      "default-src 'self'",
      `script-src 'self' 'nonce-${nonce}'${dev ? " 'unsafe-eval'" : ""}`,
      "style-src 'self' 'unsafe-inline'",
      "img-src 'self' data: blob:",
      "object-src 'none'",
      "base-uri 'none'",
      "form-action 'self'",
      "frame-ancestors 'none'",
    ].join("; "),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
  };
}

/** Set by the server on every request, so that a client cannot choose its value. */
export const CLIENT_ADDRESS_HEADER = "x-doctune-client";

export const addressOf = (headers: Headers): string | undefined => headers.get(CLIENT_ADDRESS_HEADER) ?? undefined;

/**
 * An https address means a proxy, whose own address would stand for everyone: one stranger could then lock any account.
 * The proxy puts its client last in X-Forwarded-For. Whatever stands before that came from the client.
 */
export function clientAddress({ headers, socket }: IncomingMessage, publicUrl: URL): string | undefined {
  const forwarded = String(headers["x-forwarded-for"]).split(",").at(-1)?.trim() ?? "";
  return publicUrl.protocol === "https:" && isIP(forwarded) ? forwarded : socket.remoteAddress;
}

/** Set by the server too: the page that was asked for, to come back to after signing in. */
export const PATH_HEADER = "x-doctune-path";

/** The given path if it stays on this site, and otherwise the home page. */
export const pathOnThisSite = (path: unknown): string =>
  typeof path === "string" && /^\/(?!\/)[^\\\s]*$/.test(path) ? path : "/";
