import { SSO } from "./sso-settings";

/** The `providerId` of the row in `Account` that holds a password. */
export const CREDENTIAL = "credential";

/** How someone signs in. A deactivated account has a row for a password, with none in it. */
export function waysIn(user: {
  twoFactorEnabled: boolean;
  accounts: { providerId: string; password: string | null }[];
}) {
  const credential = user.accounts.find(({ providerId }) => providerId === CREDENTIAL);
  return {
    isActive: credential?.password !== null,
    hasPassword: Boolean(credential?.password),
    hasCodes: user.twoFactorEnabled,
    hasSso: user.accounts.some(({ providerId }) => providerId === SSO),
  };
}
