"use client";

import { type ReactNode, type SubmitEvent, useEffect, useState } from "react";
import { post } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { messageOf } from "@/lib/errors";
import { MIN_PASSWORD_LENGTH } from "@/lib/passwords";

interface AccountFormProps<Answer> {
  path: string;
  submit: string;
  /** Where to go afterwards, unless the server says where or `onDone` is given. */
  next?: string;
  onDone?(answer: Answer): void;
  children: ReactNode;
}

/** Posts its fields as JSON. */
export function AccountForm<Answer>({ path, submit, next = "/", onDone, children }: AccountFormProps<Answer>) {
  // Until its script has loaded, the form has no way to be sent.
  const [state, setState] = useState<"loading" | "ready" | "busy">("loading");
  const [error, setError] = useState("");
  useEffect(() => setState("ready"), []);

  async function send(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    setState("busy");
    try {
      const answer = await post<Answer & { next?: string }>(
        path,
        Object.fromEntries(new FormData(event.currentTarget)),
      );
      if (onDone) onDone(answer);
      else location.assign(answer.next ?? next);
    } catch (failure) {
      setError(messageOf(failure));
      setState("ready");
    }
  }

  return (
    <form method="post" onSubmit={send} className="flex flex-col gap-4">
      {children}
      {error && <Notice tone="wrong">{error}</Notice>}
      <Button type="submit" variant="primary" busy={state === "busy"} disabled={state === "loading"}>
        {submit}
      </Button>
    </form>
  );
}

export function NewPassword({ label = "Password", name = "password" }) {
  return (
    <Input
      label={label}
      name={name}
      type="password"
      autoComplete="new-password"
      required
      minLength={MIN_PASSWORD_LENGTH}
      hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}
    />
  );
}

export function CurrentPassword({ label = "Password", name = "password" }) {
  return <Input label={label} name={name} type="password" autoComplete="current-password" required />;
}

export function CodeInput({ hint }: { hint: string }) {
  return <Input label="Code" name="code" autoComplete="one-time-code" maxLength={40} hint={hint} required autoFocus />;
}
