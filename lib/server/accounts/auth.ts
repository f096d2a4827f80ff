import { type BetterAuthOptions, betterAuth } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { twoFactor } from "better-auth/plugins/two-factor";
import { once } from "es-toolkit";
import { db } from "@/lib/server/db";
import { publicUrl } from "@/lib/server/http/address";
import { addressOf } from "@/lib/server/http/guard";
import type { Actor } from "@/lib/server/permissions";
import { installationSecret } from "@/lib/server/secrets";

/** What passwords and single sign-on share, so that a session of either is one of both. */
export const sessionOptions = () =>
  ({
    baseURL: publicUrl(),
    secret: installationSecret(),
    database: prismaAdapter(db(), { provider: "postgresql" }),
    session: { expiresIn: 30 * 86_400, disableSessionRefresh: true },
    advanced: { cookiePrefix: "doctune" },
    telemetry: { enabled: false },
  }) satisfies BetterAuthOptions;

/** None of its endpoints is served. DocTune's own routes call the few that it uses. */
export const auth = once(() =>
  betterAuth({
    ...sessionOptions(),
    emailAndPassword: { enabled: true },
    user: { additionalFields: { isAdmin: { type: "boolean", input: false } } },
    plugins: [twoFactor({ issuer: "DocTune" })],
    logger: { disabled: true },
  }),
);

export type SignedIn = Actor & { userId: string; name: string; email: string };

export async function whoIsSignedIn(headers: Headers): Promise<SignedIn | null> {
  const session = await auth().api.getSession({ headers });
  if (!session) return null;
  const { id, isAdmin, name, email } = session.user;
  return { userId: id, isAdmin, name, email, address: addressOf(headers) };
}

/** The headers that a browser sends next, after a response with these. */
export function cookiesFrom(response: Headers): Headers {
  const cookies = response.getSetCookie().map((cookie) => cookie.split(";")[0]);
  return new Headers({ cookie: cookies.filter((cookie) => !cookie.endsWith("=")).join("; ") });
}
