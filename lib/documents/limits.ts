/** Past any of these a file is refused before it is read. */
export const LIMITS = {
  fileBytes: 200 * 1024 * 1024,
  pages: 5000,
  /** Of one page of an image file. */
  imagePixels: 150_000_000,
};

/** No page is drawn with more pixels than this, whatever resolution is asked for. */
export const MAX_DRAWN_PIXELS = 25_000_000;
