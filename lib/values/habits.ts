import { type DayOrder, inferDayOrder, readDate } from "./dates";
import { type DecimalMark, inferDecimalMark } from "./numbers";

/** How a document or a pasted column writes its dates and numbers, as far as it shows. */
export type Habits = { order?: DayOrder; mark?: DecimalMark };

export const habitsOf = (texts: string[]): Habits => ({
  order: inferDayOrder(texts.map(readDate)) ?? undefined,
  mark: inferDecimalMark(texts) ?? undefined,
});
