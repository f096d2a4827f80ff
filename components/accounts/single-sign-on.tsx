import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { AccountForm, CurrentPassword } from "./account-form";

const TOO_LONG = "This sign-in took too long, or began at another address of DocTune. Try again.";

/** By the code in the address. Anyone can write an address, so nothing of it is shown. */
const FAILURES = new Map([
  ["not_invited", "You have no account here yet. Ask an admin for an invitation."],
  [
    "account_not_linked",
    "This email already has an account. Sign in with its password, then connect single sign-on under Sign-in security.",
  ],
  ["account_already_linked_to_different_user", "This identity is already connected to another account."],
  ["email_not_found", "The provider did not give your email. An admin has to let DocTune see it."],
  ["access_denied", "The provider did not let you in."],
  ["state_mismatch", TOO_LONG],
  ["state_not_found", TOO_LONG],
]);

export function SsoFailure({ error }: { error?: string }) {
  if (!error) return null;
  return <Notice tone="wrong">{FAILURES.get(error) ?? "Single sign-on failed. DocTune's log has the cause."}</Notice>;
}

/** `next` is where to go afterwards, and `token` an invitation's. */
export function SsoButton({ provider, ...hidden }: { provider: string; next?: string; token?: string }) {
  return (
    <AccountForm path="/api/account/sso" submit={`Continue with ${provider}`}>
      {Object.entries(hidden).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
    </AccountForm>
  );
}

export function ConnectSso({ provider, isConnected }: { provider: string; isConnected: boolean }) {
  return (
    <Card title="Single sign-on" actions={isConnected && <Badge tone="accent">Connected</Badge>}>
      {isConnected ? (
        <p className="text-muted">You can sign in with {provider}, which asks for any second step itself.</p>
      ) : (
        <AccountForm path="/api/account/sso/connect" submit={`Connect ${provider}`}>
          <CurrentPassword />
        </AccountForm>
      )}
    </Card>
  );
}
