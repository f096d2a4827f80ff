import { betterAuth } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { once } from "es-toolkit";
import { db } from "@/lib/server/db";
import { publicUrl } from "@/lib/server/http/address";
import type { Actor } from "@/lib/server/permissions";
import { installationSecret } from "@/lib/server/secrets";

export const auth = once(() =>
  betterAuth({
    baseURL: publicUrl(),
    secret: installationSecret(),
    database: prismaAdapter(db(), { provider: "postgresql" }),
    emailAndPassword: { enabled: true },
    user: { additionalFields: { isAdmin: { type: "boolean", input: false } } },
    session: { expiresIn: 30 * 86_400 },
    advanced: { cookiePrefix: "doctune" },
    telemetry: { enabled: false },
    logger: { disabled: true },
  }),
);

export type SignedIn = Actor & { userId: string; name: string; email: string };

export async function whoIsSignedIn(headers: Headers): Promise<SignedIn | null> {
  const session = await auth().api.getSession({ headers });
  if (!session) return null;
  const { id, isAdmin, name, email } = session.user;
  return { userId: id, isAdmin, name, email };
}
