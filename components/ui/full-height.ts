/** The classes of a page that fills the window below the project's tabs. */
export const FULL_HEIGHT = "-m-6 flex h-[calc(100dvh-5.75rem-1px)] min-h-96 border-x";
