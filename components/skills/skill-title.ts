import { upperFirst } from "es-toolkit";

/** A skill's name, which is a slug, as words. */
export const skillTitle = (name: string): string => upperFirst(name.replaceAll("-", " "));
