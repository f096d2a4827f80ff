import { useEffect } from "react";
import { useLeaveWarning } from "./use-leave-warning";

export const mayDiscard = (): boolean => confirm("Your changes are not saved. Discard them?");

/** Whether the router will answer this click by replacing the page. The browser itself asks about other sites. */
function leavesPage({ target, ctrlKey, metaKey, shiftKey, altKey }: MouseEvent): boolean {
  const link = target instanceof Element ? target.closest<HTMLAnchorElement>("a[href]") : null;
  if (!link || link.target || link.hasAttribute("download") || ctrlKey || metaKey || shiftKey || altKey) return false;
  return link.origin === location.origin && link.pathname !== location.pathname;
}

/** Asks before edits that live only on this page are lost: to a link, to Back, to a reload or to closing the tab. */
export function useUnsavedWarning(isUnsaved: boolean): void {
  useLeaveWarning(isUnsaved);
  useEffect(() => {
    if (!isUnsaved) return;
    const listening = new AbortController();
    const { signal } = listening;
    function onClick(event: MouseEvent) {
      if (!leavesPage(event) || mayDiscard()) return;
      event.preventDefault();
      event.stopPropagation();
    }
    function onNavigate(event: NavigateEvent) {
      const isBack = event.navigationType === "traverse" && event.destination.sameDocument;
      if (isBack && event.cancelable && !mayDiscard()) event.preventDefault();
    }
    addEventListener("click", onClick, { capture: true, signal });
    // Older browsers have no Navigation API, and cannot be stopped from going back.
    window.navigation?.addEventListener("navigate", onNavigate, { signal });
    return () => listening.abort();
  }, [isUnsaved]);
}
