import { headers } from "next/headers";
import Link from "next/link";
import { AccountForm, NewPassword } from "@/components/accounts/account-form";
import { AccountPanel } from "@/components/accounts/account-panel";
import { ROLES } from "@/components/accounts/roles";
import { SsoButton } from "@/components/accounts/single-sign-on";
import { LinkButton } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { whoIsSignedIn } from "@/lib/server/accounts/auth";
import { findLink } from "@/lib/server/accounts/links";
import { ssoSettings } from "@/lib/server/accounts/sso-settings";

export const metadata = { title: "Welcome" };

export default async function JoinPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const link = await findLink(token);
  if (!link) {
    return (
      <AccountPanel title="This link no longer works" note="It has been used or is out of date. Ask for a new one.">
        <LinkButton href="/">Go to DocTune</LinkButton>
      </AccountPanel>
    );
  }

  const form = (submit: string, fields?: React.ReactNode) => (
    <AccountForm path="/api/account/join" submit={submit}>
      <input type="hidden" name="token" value={token} />
      {fields}
    </AccountForm>
  );
  const newAccount = (
    <>
      <Input label="Name" name="name" autoComplete="name" required autoFocus />
      <Input
        label="Email"
        name="email"
        type="email"
        autoComplete="username"
        required
        hint="To sign in with. No mail is sent."
      />
      <NewPassword />
    </>
  );

  if (link.user) {
    return (
      <AccountPanel title="Choose a new password" note={`For ${link.user.email}.`}>
        {form("Set password", <NewPassword />)}
      </AccountPanel>
    );
  }
  if (!link.project || !link.role) {
    return (
      <AccountPanel title="Create the admin account" note="An admin sees every project, and invites everyone else.">
        {form("Create account", newAccount)}
      </AccountPanel>
    );
  }
  const signedIn = await whoIsSignedIn(await headers());
  const sso = ssoSettings();
  const { label, description } = ROLES[link.role];
  return (
    <AccountPanel title={`Join ${link.project.name}`} note={`Your role: ${label}. ${description}`}>
      {signedIn && form(`Join as ${signedIn.name}`)}
      {!signedIn && sso && <SsoButton provider={sso.name} token={token} />}
      {!signedIn && sso && !sso.isRequired && <p className="border-t pt-4 text-muted">Or choose a password:</p>}
      {!signedIn && !sso?.isRequired && form("Create account", newAccount)}
      {!signedIn && (
        <Link href={`/sign-in?next=/join/${token}`} className="link text-xs">
          I already have an account
        </Link>
      )}
    </AccountPanel>
  );
}
