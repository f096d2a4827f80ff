import Link from "next/link";
import type { ReactNode } from "react";
import { AccountMenu } from "@/components/shell/account-menu";
import { SiteLinks } from "@/components/shell/navigation";
import { Logo } from "@/components/ui/logo";
import { currentActor } from "@/lib/server/web/page";

export default async function AppLayout({ children }: { children: ReactNode }) {
  const { name, email, isAdmin } = await currentActor();
  return (
    <>
      <header className="flex h-12 items-center gap-2 border-b bg-surface px-4 sm:gap-6 sm:px-6 print:hidden">
        <Link href="/" className="flex">
          <Logo />
        </Link>
        <SiteLinks isAdmin={isAdmin} />
        <AccountMenu name={name} email={email} />
      </header>
      <main className="mx-auto max-w-[100rem] px-4 py-6 sm:px-6 print:p-0">{children}</main>
    </>
  );
}
