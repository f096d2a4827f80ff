"use client";

import { ChevronDown, CircleUser } from "lucide-react";
import Link from "next/link";
import { DropdownMenu as Menu } from "radix-ui";
import { useState } from "react";
import { toast } from "sonner";
import { AccountForm, CurrentPassword, NewPassword } from "@/components/accounts/account-form";
import { post } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { messageOf } from "@/lib/errors";

const ITEM = "cursor-pointer rounded px-2 py-1.5 outline-none data-highlighted:bg-subtle";

function signOut() {
  post("/api/account/sign-out", {}).then(
    () => location.assign("/sign-in"),
    (error) => toast.error(messageOf(error)),
  );
}

export function AccountMenu({ name, email }: { name: string; email: string }) {
  const [changing, setChanging] = useState(false);
  function changed() {
    setChanging(false);
    toast.success("Your password is changed.");
  }
  return (
    <>
      <Menu.Root modal={false}>
        <Menu.Trigger asChild>
          <Button variant="ghost" className="-mr-3 ml-auto">
            <span className="max-w-48 truncate max-sm:sr-only">{name}</span>
            <CircleUser aria-hidden className="sm:hidden" />
            <ChevronDown aria-hidden className="max-sm:hidden" />
          </Button>
        </Menu.Trigger>
        <Menu.Portal>
          <Menu.Content align="end" className="z-30 min-w-48 rounded-lg border bg-surface p-1 shadow-overlay">
            <Menu.Label className="px-2 py-1.5 text-muted text-xs">{email}</Menu.Label>
            <Menu.Item className={ITEM} onSelect={() => setChanging(true)}>
              Change password
            </Menu.Item>
            <Menu.Item className={`${ITEM} block`} asChild>
              <Link href="/account">Sign-in security</Link>
            </Menu.Item>
            <Menu.Item className={ITEM} onSelect={signOut}>
              Sign out
            </Menu.Item>
          </Menu.Content>
        </Menu.Portal>
      </Menu.Root>
      <Dialog
        title="Change password"
        description="This signs you out everywhere else."
        open={changing}
        onOpenChange={setChanging}
      >
        <AccountForm path="/api/account/password" submit="Change password" onDone={changed}>
          <CurrentPassword label="Current password" name="currentPassword" />
          <NewPassword label="New password" name="newPassword" />
        </AccountForm>
      </Dialog>
    </>
  );
}
