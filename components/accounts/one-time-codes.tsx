"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { renderSVG } from "uqr";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { AccountForm, CodeInput, CurrentPassword } from "./account-form";

const PATH = "/api/account/codes";
const TITLES = { start: "Set up one-time codes", renew: "Replace the backup codes", stop: "Turn off one-time codes" };
type Step = keyof typeof TITLES;
type Secrets = { totpURI?: string; backupCodes?: string[] };

function BackupCodes({ codes }: { codes: string[] }) {
  return (
    <>
      <p>
        Keep these backup codes somewhere safe. Each signs you in once without your phone. They are not shown again.
      </p>
      <ul aria-label="Backup codes" className="grid select-all grid-cols-2 gap-1 rounded-md bg-subtle p-3 font-mono">
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
    </>
  );
}

function AppSecret({ uri }: { uri: string }) {
  const picture = `url("data:image/svg+xml,${encodeURIComponent(renderSVG(uri, { border: 4 }))}")`;
  return (
    <>
      <p>Scan this with an authenticator app, or type the key into it.</p>
      <div
        role="img"
        aria-label="QR code"
        className="size-48 self-center bg-cover"
        style={{ backgroundImage: picture }}
      />
      <code className="wrap-anywhere select-all text-center text-xs">{new URL(uri).searchParams.get("secret")}</code>
    </>
  );
}

/** The password comes first, then the app's first code, and last the backup codes. A step leaves out what it lacks. */
function CodesDialog({ step, onClose }: { step: Step; onClose(): void }) {
  const [{ totpURI, backupCodes }, setSecrets] = useState<Secrets>({});
  return (
    <Dialog open title={TITLES[step]} onOpenChange={onClose}>
      {totpURI ? (
        <AccountForm key="code" path={PATH} submit="Turn on" onDone={() => setSecrets({ backupCodes })}>
          <input type="hidden" name="step" value="confirm" />
          <AppSecret uri={totpURI} />
          <CodeInput hint="The 6 digits that the app now shows. This signs you out everywhere else." />
        </AccountForm>
      ) : backupCodes ? (
        <div className="flex flex-col gap-4">
          <BackupCodes codes={backupCodes} />
          <Button variant="primary" onClick={onClose}>
            I have saved them
          </Button>
        </div>
      ) : (
        <AccountForm<Secrets> path={PATH} submit="Continue" onDone={step === "stop" ? onClose : setSecrets}>
          <input type="hidden" name="step" value={step} />
          <CurrentPassword />
        </AccountForm>
      )}
    </Dialog>
  );
}

export function OneTimeCodes({ isOn }: { isOn: boolean }) {
  const router = useRouter();
  const [step, setStep] = useState<Step>();
  const steps: Step[] = isOn ? ["renew", "stop"] : ["start"];
  function close() {
    setStep(undefined);
    router.refresh();
  }
  return (
    <Card
      title="One-time codes"
      description="After your password, DocTune asks for a code from an authenticator app on your phone."
      actions={isOn && <Badge tone="accent">On</Badge>}
    >
      <div className="flex flex-wrap gap-2">
        {steps.map((each) => (
          <Button key={each} onClick={() => setStep(each)}>
            {TITLES[each]}
          </Button>
        ))}
      </div>
      {step && <CodesDialog step={step} onClose={close} />}
    </Card>
  );
}
