/** The classes of a page that fills the window below the project's tabs. */
export const FULL_HEIGHT = "-mx-4 -my-6 sm:-mx-6 flex h-[calc(100dvh-6.25rem)] min-h-96 border-x";
