import { SPLIT_NAMES } from "@/components/documents/wording";
import type { Figure } from "@/lib/server/store/figure";

export const MEASURE_NAMES: Record<Figure["measure"], string> = {
  ...SPLIT_NAMES,
  nested: "Nested cross-validation",
};

const AUTHORS = { person: "Not recorded", agent: "The agent", search: "The search" };

export const authorOf = ({ author, madeBy }: { author: keyof typeof AUTHORS; madeBy: string | null }): string =>
  (author === "person" && madeBy) || AUTHORS[author];
