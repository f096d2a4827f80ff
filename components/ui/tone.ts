/** The meanings that colour may carry, as a soft ground with readable text. */
export const TONES = {
  neutral: "bg-subtle text-muted",
  accent: "bg-accent-soft text-accent",
  good: "bg-good-soft text-good",
  wrong: "bg-wrong-soft text-wrong",
  doubt: "bg-doubt-soft text-doubt",
};

export type Tone = keyof typeof TONES;
