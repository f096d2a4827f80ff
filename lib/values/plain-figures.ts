const DIGIT = /\p{Nd}/u;

/** Unicode keeps each script's digits in runs of ten, from zero to nine. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) as number;
  let start = code;
  while (DIGIT.test(String.fromCodePoint(start - 1))) start--;
  return String((code - start) % 10);
}

/** The text with the digits, dashes and Arabic separators of any script as ASCII, and without direction marks. */
export const plainFigures = (text: string): string =>
  /^[ -~]*$/.test(text)
    ? text
    : text
        .normalize("NFKC")
        .replace(/\p{Cf}/gu, "")
        .replace(/\p{Nd}/gu, asciiDigit)
        .replace(/[\p{Pd}−]/gu, "-")
        .replaceAll("٫", ".")
        .replaceAll("،", ",")
        .replace(/[٬’ʼ]/g, "'");
