import { isAPIError } from "better-auth/api";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { hashValue } from "@/lib/hash";
import { db } from "@/lib/server/db";
import { addressOf, pathOnThisSite } from "@/lib/server/http/guard";
import { countRequest, RateLimited } from "@/lib/server/http/rate-limit";
import { parseInput } from "@/lib/server/parse-input";
import { recordSignIn } from "./account-events";
import { auth, cookiesFrom, whoIsSignedIn } from "./auth";
import { refuseIfSsoIsRequired } from "./sso-settings";
import { CREDENTIAL } from "./ways-in";

export const givenPassword = z.string().max(128);

const MINUTES = 10;

// Tight for one address, so that a stranger cannot lock an account's owner out; loose for all addresses together.
const fromOneAddress = new RateLimiterMemory({ points: 10, duration: MINUTES * 60 });
const fromAnywhere = new RateLimiterMemory({ points: 100, duration: MINUTES * 60 });

/** Wrong guesses count against one password of an account, so that a new password lifts a lock-out. */
async function guessedAt(email: string): Promise<string> {
  const account = await db().account.findFirst({
    where: { providerId: CREDENTIAL, user: { email } },
    select: { password: true },
  });
  return hashValue([email, account?.password ?? null]);
}

/** Runs something that checks an account's password, unless that password has been got wrong too often. */
export async function withPasswordCheck<Result>(email: string, headers: Headers, check: () => Promise<Result>) {
  const target = await guessedAt(email);
  const attempt = `${addressOf(headers)} ${target}`;
  const refusal = `Too many wrong passwords. Wait ${MINUTES} minutes, or ask an admin for a new password.`;
  await countRequest(fromOneAddress, attempt, refusal);
  await countRequest(fromAnywhere, target, refusal);
  const result = await check().catch((cause) => {
    if (!isAPIError(cause) || cause.statusCode >= 500) throw cause;
    throw new DocTuneError("signed-out", "The email or the password is wrong.", { cause });
  });
  await Promise.all([fromOneAddress.delete(attempt), fromAnywhere.reward(target)]);
  return result;
}

/** Returns the headers that set the session's cookie or, for someone with one-time codes, that of the first step. */
export async function signIn({ email, password }: { email: string; password: string }, headers: Headers) {
  return (await auth().api.signInEmail({ body: { email, password }, headers, returnHeaders: true })).headers;
}

/** Answers a right password. The browser goes on to `next`, by way of the page that asks for a code if one is needed. */
export async function afterPassword(
  request: Headers,
  step: { headers: Headers; method: "password" | "link"; next: string },
) {
  const { headers, method, next } = step;
  const signedIn = await whoIsSignedIn(cookiesFrom(headers));
  if (signedIn) await recordSignIn(request, { userId: signedIn.userId, method });
  return Response.json(
    { next: signedIn ? next : `/sign-in?${new URLSearchParams({ step: "code", next })}` },
    { headers },
  );
}

const signInForm = z.object({
  email: z.string().trim().toLowerCase().max(254),
  password: givenPassword,
  next: z.string().max(4000).optional(),
});

export async function signInWithPassword(form: unknown, request: Headers): Promise<Response> {
  const { next, ...given } = parseInput(signInForm, form);
  const user = await db().user.findUnique({ where: { email: given.email } });
  try {
    const headers = await withPasswordCheck(given.email, request, () => signIn(given, request));
    // Only now, so that a stranger cannot learn who the admins are. The session's cookie is never sent.
    if (!user?.isAdmin) refuseIfSsoIsRequired();
    return await afterPassword(request, { headers, method: "password", next: pathOnThisSite(next) });
  } catch (error) {
    const isLockedOut = error instanceof RateLimited;
    await recordSignIn(request, { userId: user?.id, method: "password", refused: true, merges: isLockedOut });
    throw error;
  }
}
