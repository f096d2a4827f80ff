import { once } from "es-toolkit";

const KEY = "doctune tab";

/**
 * Names this browser tab to the server. The id lies in the tab's storage only while the page reloads, because a tab that
 * is duplicated gets a copy of that storage and must not pass for the same editor.
 */
export const thisTab = once((): string => {
  const id = sessionStorage.getItem(KEY) ?? Math.random().toString(36).slice(2);
  sessionStorage.removeItem(KEY);
  addEventListener("pagehide", () => sessionStorage.setItem(KEY, id));
  addEventListener("pageshow", () => sessionStorage.removeItem(KEY));
  return id;
});
