import { isAPIError } from "better-auth/api";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { pathOnThisSite } from "@/lib/server/http/guard";
import { parseInput } from "@/lib/server/parse-input";
import { recordOwnChange, recordSignIn } from "./account-events";
import { auth, cookiesFrom, type SignedIn, whoIsSignedIn } from "./auth";
import { findLink } from "./links";
import { givenPassword, withPasswordCheck } from "./sign-in";
import { ssoAuth } from "./sso-auth";
import { SSO } from "./sso-settings";

/** Tells the browser to go to the provider, with the cookie that ties its return to this request. */
async function toProvider(start: Promise<{ headers: Headers; response: { url?: string } }>): Promise<Response> {
  const { headers, response } = await start.catch((cause) => {
    if (!isAPIError(cause)) throw cause;
    throw new DocTuneError("unavailable", "The sign-on provider cannot be reached. Try again later.", { cause });
  });
  return Response.json({ next: response.url }, { headers });
}

const beginning = z.object({ next: z.string().max(1000).optional(), token: z.string().max(100).optional() });

/** With the token of an invitation, someone new gets an account, and anyone else returns to the invitation. */
export async function startSingleSignOn(form: unknown, headers: Headers): Promise<Response> {
  const { next, token } = parseInput(beginning, form);
  const project = token ? (await findLink(token))?.project : undefined;
  const invited = project && {
    callbackURL: `/join/${token}`,
    newUserCallbackURL: `/projects/${project.id}`,
    additionalData: { invitation: token },
  };
  const body = { provider: SSO, disableRedirect: true, callbackURL: pathOnThisSite(next), ...invited };
  return toProvider(ssoAuth().api.signInSocial({ body, headers, returnHeaders: true }));
}

const CONNECTED = "/account?connected";

/** It asks for the password, so that a borrowed session cannot be turned into a lasting way in. */
export async function connectSingleSignOn(actor: SignedIn, form: unknown, headers: Headers): Promise<Response> {
  const password = parseInput(z.object({ password: givenPassword }), form);
  await withPasswordCheck(actor.email, headers, () => auth().api.verifyPassword({ body: password, headers }));
  const body = { provider: SSO, disableRedirect: true, callbackURL: CONNECTED, errorCallbackURL: "/account" };
  return toProvider(ssoAuth().api.linkSocialAccount({ body, headers, returnHeaders: true }));
}

/** Where the provider sends people back to. Every outcome is a redirect, and a failure names itself in `error`. */
export async function finishSingleSignOn({ url, headers }: Request): Promise<Response> {
  const query = Object.fromEntries(new URL(url).searchParams);
  const call = { method: "GET", params: { id: SSO }, query, headers, asResponse: true } as const;
  const response = await ssoAuth().api.callbackOAuth(call);
  const [before, after] = await Promise.all([headers, cookiesFrom(response.headers)].map(whoIsSignedIn));
  if (before && !after && response.headers.get("location") === CONNECTED) {
    await recordOwnChange(before, "Connected single sign-on");
  } else {
    await recordSignIn(headers, { userId: after?.userId, method: "single-sign-on", refused: !after });
  }
  return response;
}
