import { OneTimeCodes } from "@/components/accounts/one-time-codes";
import { ConnectSso, SsoFailure } from "@/components/accounts/single-sign-on";
import { PageHeader } from "@/components/ui/page-header";
import { getOwnAccount } from "@/lib/server/accounts/get-own-account";
import { currentActor } from "@/lib/server/web/page";

export const metadata = { title: "Sign-in security" };

export default async function AccountPage({ searchParams }: { searchParams: Promise<{ error?: string }> }) {
  const actor = await currentActor();
  const { provider, hasPassword, hasCodes, hasSso } = await getOwnAccount(actor, {});
  return (
    <div className="mx-auto max-w-xl">
      <PageHeader title="Sign-in security" description={actor.email} />
      <div className="flex flex-col gap-4">
        <SsoFailure error={(await searchParams).error} />
        {hasPassword && <OneTimeCodes isOn={hasCodes} />}
        {provider && <ConnectSso provider={provider} isConnected={hasSso} />}
      </div>
    </div>
  );
}
