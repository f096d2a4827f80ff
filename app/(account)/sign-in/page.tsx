import { AccountForm } from "@/components/accounts/account-form";
import { AccountPanel } from "@/components/accounts/account-panel";
import { Input } from "@/components/ui/field";
import { hasAdmin } from "@/lib/server/accounts/links";
import { pathOnThisSite } from "@/lib/server/http/guard";

export const metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: { searchParams: Promise<{ next?: string }> }) {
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
  return (
    <AccountPanel title="Sign in">
      <AccountForm path="/api/account/sign-in" submit="Sign in" next={pathOnThisSite((await searchParams).next)}>
        <Input label="Email" name="email" type="email" autoComplete="username" required autoFocus />
        <Input label="Password" name="password" type="password" autoComplete="current-password" required />
      </AccountForm>
      <p className="text-muted text-xs">No account, or forgotten your password? Ask an admin for a link.</p>
    </AccountPanel>
  );
}
