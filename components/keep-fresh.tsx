"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";

/** While it is on the page, the page's data is loaded again every few seconds. */
export function KeepFresh({ seconds = 2 }: { seconds?: number }) {
  const router = useRouter();
  useEffect(() => {
    const timer = setInterval(() => document.hidden || router.refresh(), seconds * 1000);
    return () => clearInterval(timer);
  }, [router, seconds]);
  return null;
}
