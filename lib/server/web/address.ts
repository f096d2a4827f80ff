/** Where people reach this installation. Links that are passed on begin with it. */
export const publicUrl = (): string => new URL(process.env.DOCTUNE_URL || "http://127.0.0.1:3000").origin;
