/** The iteration that the whole run page is showing, by number. */
export type IterationChoice = { chosen: number; onChoose(iteration: number): void };
