import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { parseInput } from "@/lib/server/parse-input";

/** The `providerId` of the row in `Account` that ties someone to their identity at the provider. */
export const SSO = "oidc";

const ISSUER = "DOCTUNE_OIDC_ISSUER takes the provider's https address, such as https://accounts.google.com.";
const isLoopback = (url: string) => ["localhost", "127.0.0.1", "[::1]"].includes(new URL(url).hostname);

const settingsSchema = z.object({
  issuer: z
    .url({ protocol: /^https?$/, error: ISSUER, abort: true })
    .refine((url) => url.startsWith("https:") || isLoopback(url), ISSUER)
    .transform((url) => url.replace(/\/(\.well-known\/openid-configuration)?$/, "")),
  clientId: z.string("DOCTUNE_OIDC_ISSUER needs DOCTUNE_OIDC_CLIENT_ID too."),
  clientSecret: z.string().optional(),
  name: z.string().default("single sign-on"),
  domains: z
    .string()
    .default("")
    .transform((list) => list.toLowerCase().match(/[^\s,@]+/g) ?? ([] as string[])),
  isRequired: z.stringbool("DOCTUNE_OIDC_REQUIRED takes true or false.").default(false),
});
export type SsoSettings = z.output<typeof settingsSchema>;

/** The OpenID Connect provider that the environment names, if it names one. */
export function ssoSettings(): SsoSettings | undefined {
  const variable = (name: string) => process.env[`DOCTUNE_OIDC_${name}`]?.trim() || undefined;
  if (!variable("ISSUER")) return undefined;
  return parseInput(settingsSchema, {
    issuer: variable("ISSUER"),
    clientId: variable("CLIENT_ID"),
    clientSecret: variable("CLIENT_SECRET"),
    name: variable("NAME"),
    domains: variable("DOMAINS"),
    isRequired: variable("REQUIRED"),
  });
}

export function refuseIfSsoIsRequired(): void {
  const settings = ssoSettings();
  if (!settings?.isRequired) return;
  throw new DocTuneError("forbidden", `Only admins may use a password here. Continue with ${settings.name} instead.`);
}
