import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { toast } from "sonner";
import { messageOf } from "@/lib/errors";

/** Runs a change, shows its error if it fails, and reloads the page's data if it does not. */
export function useAction() {
  const router = useRouter();
  const [busy, start] = useTransition();
  const act = (work: () => Promise<unknown>) =>
    start(async () => {
      try {
        await work();
        start(router.refresh);
      } catch (error) {
        toast.error(messageOf(error));
      }
    });
  return { busy, act };
}
