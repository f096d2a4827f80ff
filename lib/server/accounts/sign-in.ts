import { isAPIError } from "better-auth/api";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { DocTuneError } from "@/lib/errors";
import { hashValue } from "@/lib/hash";
import { db } from "@/lib/server/db";
import { CLIENT_ADDRESS_HEADER } from "@/lib/server/http/guard";
import { countRequest } from "@/lib/server/http/rate-limit";
import { auth } from "./auth";

const MINUTES = 10;

// Tight for one address, so that a stranger cannot lock an account's owner out; loose for all addresses together.
const fromOneAddress = new RateLimiterMemory({ points: 10, duration: MINUTES * 60 });
const fromAnywhere = new RateLimiterMemory({ points: 100, duration: MINUTES * 60 });

/** Wrong guesses count against one password of an account, so that a new password lifts a lock-out. */
async function guessedAt(email: string): Promise<string> {
  const account = await db().account.findFirst({ where: { user: { email } }, select: { password: true } });
  return hashValue([email, account?.password ?? null]);
}

/** Runs something that checks an account's password, unless that password has been got wrong too often. */
export async function withPasswordCheck<Result>(email: string, headers: Headers, check: () => Promise<Result>) {
  const target = await guessedAt(email);
  const attempt = `${headers.get(CLIENT_ADDRESS_HEADER)} ${target}`;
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

/** Returns the headers that set the session's cookie. */
export async function signIn({ email, password }: { email: string; password: string }, headers: Headers) {
  return (await auth().api.signInEmail({ body: { email, password }, headers, returnHeaders: true })).headers;
}
