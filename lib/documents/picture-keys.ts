// PDFium does not tell which keys a picture's dictionary has, or whether a transfer function applies to it. But a key
// that is nowhere in a file's dictionaries applies to none of its pictures.
import { inflateSync } from "node:zlib";
import { attempt, once, uniq } from "es-toolkit";
import { sortedIndex } from "es-toolkit/compat";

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

const STREAM_START = /(?<!end)stream\r?\n/g;
const OBJECT_STREAM = new RegExp(name("ObjStm"), "g");
const MOST_UNPACKED_BYTES = 4e6;

/** An object stream holds dictionaries in compressed form. One that does not unpack may hold anything. */
function mayHoldAlteringKeys(objectStream: Buffer): boolean {
  const unpack = () => inflateSync(objectStream, { maxOutputLength: MOST_UNPACKED_BYTES }).toString("latin1");
  const [, objects] = attempt(unpack);
  const beginsWithObjectNumber = /^\s*\d/.test(objects ?? "");
  return !objects || !beginsWithObjectNumber || ALTERING.test(objects);
}

/** Where the data of each stream begins. There are none if any picture in the file may be altered. */
function unalteredStreams(pdf: Buffer): number[] {
  const text = pdf.toString("latin1");
  if (ALTERING.test(text)) return [];
  const starts = [...text.matchAll(STREAM_START)].map(({ index, 0: keyword }) => index + keyword.length);
  const objectStreams = [...text.matchAll(OBJECT_STREAM)].map(({ index }) => starts[sortedIndex(starts, index)]);
  return uniq(objectStreams).some((start) => mayHoldAlteringKeys(pdf.subarray(start))) ? [] : starts;
}

/** Whether a picture, given by its stored bytes, surely has no mask, lies in no layer, and keeps its colours. */
export type IsUnaltered = (stored: Buffer) => boolean;

export function unalteredIn(bytes: Uint8Array): IsUnaltered {
  const pdf = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const starts = once(() => unalteredStreams(pdf));
  // An inline picture is no stream of its own, and has its keys among the page's drawing operators.
  return (stored) => starts().some((start) => stored.equals(pdf.subarray(start, start + stored.length)));
}
