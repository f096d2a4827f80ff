/** Fields are named at the start of a document, and summed up, or settled and signed, at its end. */
export const tellingPages = <Page>(pages: Page[]): Page[] =>
  pages.filter((_, index) => index < 3 || index >= pages.length - 3);
