// Codes from an authenticator app (TOTP), and backup codes, as a second step after a password.
import { isAPIError } from "better-auth/api";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import { onePerProcess } from "@/lib/server/one-per-process";
import { parseInput } from "@/lib/server/parse-input";
import { recordOwnChange, recordSignIn } from "./account-events";
import { auth, cookiesFrom, type SignedIn } from "./auth";
import { givenPassword, withPasswordCheck } from "./sign-in";

/** Apps show a code with a space in it. */
const givenCode = z
  .string()
  .max(40)
  .transform((code) => code.replace(/\s/g, ""));

const START_AGAIN = "This took too long, or too many codes were wrong. Start again with your password.";
const REFUSALS: Record<string, string> = {
  INVALID_CODE: "This code is wrong. Check that your phone's clock is right.",
  INVALID_BACKUP_CODE: "This is neither a 6-digit code nor an unused backup code.",
  ACCOUNT_TEMPORARILY_LOCKED: "Too many wrong codes. Wait 15 minutes.",
};

const isWrongCode = (cause: unknown) => isAPIError(cause) && /^INVALID_(BACKUP_)?CODE$/.test(cause.body?.code ?? "");

function explain(cause: unknown): never {
  if (!isAPIError(cause) || cause.statusCode >= 500) throw cause;
  const code = cause.statusCode === 429 ? "too-many" : "signed-out";
  throw new DocTuneError(code, REFUSALS[cause.body?.code ?? ""] ?? START_AGAIN, { cause });
}

/** better-auth takes a code for 90 seconds, and any number of times. RFC 6238 allows once. */
const used = onePerProcess("used codes", () => new LRUCache<string, true>({ max: 10_000, ttl: 90_000 }));

async function verifyOnce(userId: string, code: string, headers: Headers) {
  const key = `${userId} ${code}`;
  if (used.has(key)) throw new DocTuneError("signed-out", "This code has been used. Wait for the next one.");
  used.set(key, true);
  return auth()
    .api.verifyTOTP({ body: { code }, headers, returnHeaders: true })
    .catch((cause) => {
      used.delete(key);
      throw cause;
    });
}

/** The second step of signing in. Returns the headers that set the session's cookie. */
export async function signInWithCode(form: unknown, request: Headers): Promise<Headers> {
  const { code } = parseInput(z.object({ code: givenCode }), form);
  // Only the cookie of the first step is passed on: beside a session, better-auth would not count wrong codes.
  const [cookie = "", identifier = ""] =
    /[\w-]*doctune\.two_factor=([\w-]+)\.[^;]+/.exec(request.get("cookie") ?? "") ?? [];
  const userId = (await db().verification.findFirst({ where: { identifier } }))?.value;
  if (!userId) throw new DocTuneError("signed-out", START_AGAIN);

  const headers = new Headers({ cookie });
  const method = /^\d{6}$/.test(code) ? "code" : "backup-code";
  const verifying =
    method === "code"
      ? verifyOnce(userId, code, headers)
      : auth().api.verifyBackupCode({ body: { code }, headers, returnHeaders: true });
  const verified = await verifying.catch(async (cause) => {
    await recordSignIn(request, { userId, method, refused: true, merges: !isWrongCode(cause) });
    return explain(cause);
  });
  await recordSignIn(request, { userId, method });
  return verified.headers;
}

const change = z.discriminatedUnion("step", [
  z.object({ step: z.enum(["start", "renew", "stop"]), password: givenPassword }),
  z.object({ step: z.literal("confirm"), code: givenCode }),
]);

/** Codes are on only once the app has given a right one. */
async function confirm(actor: SignedIn, code: string, request: Headers): Promise<Response> {
  if (!(await db().twoFactor.count({ where: { userId: actor.userId, verified: false } }))) {
    throw new DocTuneError("conflict", "No authenticator app is being set up. Reload this page.");
  }
  const { headers } = await verifyOnce(actor.userId, code, request).catch(explain);
  await auth().api.revokeOtherSessions({ headers: cookiesFrom(headers) });
  await recordOwnChange(actor, "Turned on one-time codes");
  return Response.json({}, { headers });
}

/** Sets up one's own codes, replaces the backup codes, or turns codes off. */
export async function changeCodes(actor: SignedIn, form: unknown, headers: Headers): Promise<Response> {
  const input = parseInput(change, form);
  if (input.step === "confirm") return confirm(actor, input.code, headers);
  const { twoFactorEnabled } = await db().user.findUniqueOrThrow({ where: { id: actor.userId } });
  if (twoFactorEnabled === (input.step === "start")) {
    throw new DocTuneError("conflict", `One-time codes are ${twoFactorEnabled ? "on" : "off"}. Reload this page.`);
  }
  const { api } = auth();
  const call = { body: { password: input.password }, headers, returnHeaders: true } as const;
  const steps = {
    start: () => api.enableTwoFactor(call),
    renew: () => api.generateBackupCodes(call),
    stop: () => api.disableTwoFactor(call),
  };
  const done = await withPasswordCheck<{ response: unknown; headers: Headers }>(
    actor.email,
    headers,
    steps[input.step],
  );
  if (input.step === "renew") await recordOwnChange(actor, "Replaced their backup codes");
  if (input.step === "stop") await recordOwnChange(actor, "Turned off one-time codes");
  return Response.json(done.response, { headers: done.headers });
}
