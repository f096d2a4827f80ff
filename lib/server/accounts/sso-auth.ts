import { betterAuth } from "better-auth";
import { getOAuthState } from "better-auth/api";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { once } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import { publicUrl } from "@/lib/server/http/address";
import { addressOf } from "@/lib/server/http/guard";
import { log } from "@/lib/server/log";
import { acceptLink } from "./accept-link";
import { sessionOptions } from "./auth";
import { findLink } from "./links";
import { SSO, type SsoSettings, ssoSettings } from "./sso-settings";

/** Someone whom the provider has shut out keeps their session here for at most this long. */
const SESSION_HOURS = 12;

/** The token of the invitation that this sign-in began from. */
const invitationOf = async () => (await getOAuthState())?.invitation as string | undefined;

/** A stranger needs an invitation, or an email that the provider has verified in one of the listed domains. */
async function mayHaveAccount({ email = "", emailVerified = false }, { domains }: SsoSettings): Promise<boolean> {
  const invitation = await invitationOf();
  if (invitation) return (await findLink(invitation))?.purpose === "invitation";
  return emailVerified && domains.includes(email.slice(email.lastIndexOf("@") + 1));
}

/** An invitation makes one account, even if two people use it at the same moment. */
async function spendInvitation(userId: string, request?: Headers): Promise<void> {
  const invitation = await invitationOf();
  if (!invitation) return;
  await acceptLink(invitation, {}, { userId, address: request && addressOf(request) }).catch(async (error) => {
    await db().user.delete({ where: { id: userId } });
    throw error;
  });
}

/** DocTune never calls the provider on anyone's behalf. */
const withoutTokens = async () => ({ data: { accessToken: null, refreshToken: null, idToken: null } });

const providerOf = ({ issuer, clientId, clientSecret }: SsoSettings) =>
  genericOAuth({
    config: [
      {
        providerId: SSO,
        discoveryUrl: `${issuer}/.well-known/openid-configuration`,
        redirectURI: `${publicUrl()}/api/account/sso/callback`,
        clientId,
        clientSecret,
        authentication: clientSecret ? "basic" : undefined,
        scopes: ["openid", "email", "profile"],
        requireIdTokenVerification: true,
        // Another provider could give the same subject to someone else.
        accountSubject: ({ profile }) => (profile.sub ? `${issuer} ${profile.sub}` : ""),
        mapProfileToUser: ({ name, email }) => ({ name: (name || email || "").slice(0, 100), image: undefined }),
      },
    ],
  });

/** Apart from `auth`, since this one waits for the provider when it starts, and passwords must work while that is down. */
export const ssoAuth = once(() => {
  const settings = ssoSettings();
  if (!settings) throw new DocTuneError("not-found", "Single sign-on is not set up.");
  return betterAuth({
    ...sessionOptions(),
    plugins: [providerOf(settings)],
    user: {
      validateUserInfo: async ({ user, source }) =>
        source.action !== "create-user" || (await mayHaveAccount(user, settings))
          ? undefined
          : { error: "not_invited" },
    },
    account: {
      storeStateStrategy: "cookie",
      // An equal email proves nothing, since DocTune verifies none. People connect an account while signed in to it.
      accountLinking: { disableImplicitLinking: true, trustedProviders: [SSO], allowDifferentEmails: true },
    },
    databaseHooks: {
      user: { create: { after: ({ id }, context) => spendInvitation(id, context?.headers) } },
      account: { create: { before: withoutTokens }, update: { before: withoutTokens } },
      session: {
        create: { before: async () => ({ data: { expiresAt: new Date(Date.now() + SESSION_HOURS * 3_600_000) } }) },
      },
    },
    onAPIError: { errorURL: "/sign-in" },
    logger: { level: "warn", log: (_, message, detail) => log.warn({ err: detail }, `Single sign-on: ${message}`) },
  });
});
