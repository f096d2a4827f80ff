// PDFium does not tell which keys a picture's dictionary has. But a stream's dictionary is never compressed or
// encrypted, so a key that is nowhere in a file's bytes is in none of its pictures. This misses the keys of an inline
// picture, and a transfer function or a filter's parameters that lie in a compressed object.

/** Any letter of a name may be written as `#` and its code. */
function letterPattern(letter: string): string {
  const code = letter.charCodeAt(0).toString(16);
  return `(?:${letter}|#${code}|#${code.toUpperCase()})`;
}

/** The characters at which PDFium ends a name. */
const NAME_END = String.raw`(?=[\s\0\x80\xff()<>[\]{}/%])`;
const name = (text: string) => `/${[...text].map(letterPattern).join("")}${NAME_END}`;

const ALTERING = new RegExp(
  [
    String.raw`${name("SMask")}(?!\s*/None)`,
    ...["Mask", "SMaskInData", "OC"].map(name),
    String.raw`${name("Decode")}(?!\s*\[(?:\s*0(?:\.0+)?\s+1(?:\.0+)?)+\s*\])`,
    String.raw`(?:${name("TR")}|${name("TR2")})(?!\s*/(?:Identity|Default))`,
    String.raw`${name("ColorTransform")}(?!\s*1)`,
  ].join("|"),
);

/** Whether some picture of a PDF may have a mask, lie in a layer, or have its colours mapped to others. */
export const mayAlterPictures = (pdf: Uint8Array): boolean =>
  ALTERING.test(Buffer.from(pdf.buffer, pdf.byteOffset, pdf.length).toString("latin1"));
