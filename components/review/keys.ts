import { type KeyboardEvent as ReactKeyboardEvent, useEffect, useEffectEvent } from "react";

/** Enter on its own. Holding it down confirms nothing further, and neither does choosing a word in an input method. */
export function isEnter(event: ReactKeyboardEvent): boolean {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return false;
  event.preventDefault();
  return !event.repeat;
}

const takesText = (target: EventTarget | null): target is HTMLElement =>
  target instanceof HTMLElement && target.matches("input, textarea, select");

/** Such as `mod+z`, `alt+b` or `?`. With Alt a Mac types another character, so the key's position names it. */
function nameOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const mod = ctrlKey || metaKey;
  const own = altKey && !/^[a-z]$/i.test(key) && code.startsWith("Key") ? code.slice(3) : key;
  return [mod && "mod", altKey && "alt", (mod || altKey) && shiftKey && "shift", own.toLowerCase()]
    .filter(Boolean)
    .join("+");
}

/** Keys for the whole page. They rest while a dialog is open or a note is being written, and never take typed text. */
export function useKeys(actions: Record<string, (() => void) | false | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { target } = event;
    const name = nameOf(event);
    const action = Object.hasOwn(actions, name) && actions[name];
    if (!action || event.defaultPrevented || document.querySelector("[role=dialog]")) return;
    if (takesText(target) && (name.length === 1 || !target.dataset.place)) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
