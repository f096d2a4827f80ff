import Link from "next/link";
import { AccountForm, CodeInput, CurrentPassword } from "@/components/accounts/account-form";
import { AccountPanel } from "@/components/accounts/account-panel";
import { SsoButton, SsoFailure } from "@/components/accounts/single-sign-on";
import { Input } from "@/components/ui/field";
import { hasAdmin } from "@/lib/server/accounts/links";
import { ssoSettings } from "@/lib/server/accounts/sso-settings";
import { pathOnThisSite } from "@/lib/server/http/guard";

export const metadata = { title: "Sign in" };

type Query = { next?: string; step?: string; error?: string };

export default async function SignInPage({ searchParams }: { searchParams: Promise<Query> }) {
  const { step, error, ...query } = await searchParams;
  if (!(await hasAdmin())) {
    return (
      <AccountPanel
        title="Create the admin first"
        note={
          <>
            Open the one-time link that DocTune printed in the terminal when it started. For a new link, run{" "}
            <code>node bin/doctune.js admin-link</code> in DocTune's folder.
          </>
        }
      />
    );
  }
  const next = pathOnThisSite(query.next);
  if (step === "code") {
    return (
      <AccountPanel title="Enter your code">
        <AccountForm path="/api/account/code" submit="Sign in" next={next}>
          <CodeInput hint="The 6 digits from your authenticator app, or one of your backup codes." />
        </AccountForm>
        <Link href={`/sign-in?${new URLSearchParams({ next })}`} className="link text-xs">
          Start again
        </Link>
      </AccountPanel>
    );
  }

  const sso = ssoSettings();
  const withPassword = (
    <AccountForm path="/api/account/sign-in" submit="Sign in">
      <input type="hidden" name="next" value={next} />
      <Input label="Email" name="email" type="email" autoComplete="username" required autoFocus={!sso} />
      <CurrentPassword />
    </AccountForm>
  );
  return (
    <AccountPanel title="Sign in">
      <SsoFailure error={error} />
      {sso && <SsoButton provider={sso.name} next={next} />}
      {sso ? (
        <details className="border-t pt-4">
          <summary className="cursor-pointer text-muted">Use a password{sso.isRequired && " (admins only)"}</summary>
          <div className="pt-4">{withPassword}</div>
        </details>
      ) : (
        withPassword
      )}
      <p className="text-muted text-xs">No account, or forgotten your password? Ask an admin for a link.</p>
    </AccountPanel>
  );
}
