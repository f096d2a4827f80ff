import "./globals.css";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Toaster } from "sonner";

export const metadata: Metadata = { title: { default: "DocTune", template: "%s · DocTune" }, icons: "/icon.svg" };

// Every page carries its request's script nonce, so none can be rendered ahead of time.
export const dynamic = "force-dynamic";

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>
        {children}
        <Toaster theme="system" position="bottom-right" closeButton />
      </body>
    </html>
  );
}
