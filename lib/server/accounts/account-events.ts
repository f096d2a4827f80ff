// Signing in and caring for one's own account are not operations, so they add to the audit log themselves.
import { recordEvent } from "@/lib/server/audit-trail";
import { addressOf } from "@/lib/server/http/guard";
import type { Actor } from "@/lib/server/permissions";

type Attempt = {
  userId?: string;
  method: "password" | "link" | "code" | "backup-code" | "single-sign-on";
  refused?: boolean;
  /** For attempts that nothing limits, which could otherwise fill the log. */
  merges?: boolean;
};

/** With no `userId`, what was typed as an email is not kept, since people sometimes type their password there. */
export function recordSignIn(request: Headers, { userId, method, refused, merges }: Attempt) {
  const address = addressOf(request);
  const actor = userId ? { userId, isAdmin: false, address } : { name: "Someone unknown", address };
  const action = refused ? "Tried to sign in" : "Signed in";
  return recordEvent({ kind: "signIn", action, actor, input: { method }, refused, merges: merges || !userId });
}

export const recordOwnChange = (actor: Actor, action: string) => recordEvent({ kind: "access", action, actor });
