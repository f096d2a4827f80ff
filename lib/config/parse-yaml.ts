import { Composer, isAlias, isCollection, isNode, isPair, isScalar, Lexer, Parser } from "yaml";
import { DocTuneError, messageOf } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { checkNesting } from "@/lib/values/parse-json";

/** `characters` also bounds the text with each alias written out. */
const YAML_LIMITS = { characters: 5_000_000, aliases: 1000, entries: 200_000 };

/** Each of these signs stands for a key or an item, which takes a hundred times its length in memory. */
const ENTRY_SIGNS = new Set([":", "?", "-", ","]);

const SUBJECT = "This YAML";

const tooMany = (count: number, ...noun: [string, string?]) =>
  new DocTuneError("too-large", `${SUBJECT} comes to more than ${formatCount(count, ...noun)}.`);

function invalid(text: string, offset: number, problem: string) {
  const line = text.slice(0, offset).split("\n").length;
  return new DocTuneError("invalid", `This is not valid YAML. Line ${line}: ${problem}.`);
}

/** One pass for repeated keys, and for depth and length as aliases will make them. The library's own is quadratic. */
function checkTree(root: unknown, text: string): void {
  const anchors = new Map<string, { height: number; length: number }>();
  let [length, aliases] = [text.length, 0];

  /** Returns how many levels lie below the node. */
  function check(node: unknown, depth: number): number {
    if (isPair(node)) return Math.max(check(node.key, depth), check(node.value, depth));
    if (!isNode(node)) return 0;
    const [start = 0, end = 0] = node.range ?? [];
    const lengthBefore = length;
    let height = 0;
    if (node.anchor) anchors.delete(node.anchor);
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor) throw invalid(text, start, `*${node.source} names no anchor that ends before it`);
      if (++aliases > YAML_LIMITS.aliases) throw tooMany(YAML_LIMITS.aliases, "alias", "aliases");
      length += anchor.length;
      if (length > YAML_LIMITS.characters) throw tooMany(YAML_LIMITS.characters, "character");
      height = anchor.height;
    }
    checkNesting({ depth: depth + height, values: 0 }, SUBJECT);
    const keys = new Set<string>();
    for (const item of isCollection(node) ? node.items : []) {
      if (isPair(item) && isScalar(item.key) && typeof item.key.value !== "symbol") {
        const key = String(item.key.value);
        if (keys.has(key)) throw invalid(text, item.key.range?.[0] ?? start, `“${key}” is given twice`);
        keys.add(key);
      }
      height = Math.max(height, 1 + check(item, depth + 1));
    }
    if (node.anchor) anchors.set(node.anchor, { height, length: end - start + length - lengthBefore });
    return height;
  }
  check(root, 0);
}

/** The text's syntax tree, which is given up as soon as it grows too deep or too large, or holds a stray sign. */
function* syntaxOf(text: string) {
  const parser = new Parser();
  let entries = 0;
  for (const lexeme of new Lexer().lex(text)) {
    if (ENTRY_SIGNS.has(lexeme) && ++entries > YAML_LIMITS.entries)
      throw tooMany(YAML_LIMITS.entries, "entry", "entries");
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === "error") return;
    }
    // The stack also holds the document and the scalar in hand.
    checkNesting({ depth: parser.stack.length - 2, values: 0 }, SUBJECT);
  }
  yield* parser.end();
}

/** The library would go on after an error, and keep each one with its stack. It has no option to stop, only this hook. */
function stoppingAtFirstError(composer: Composer, text: string): Composer {
  let first: DocTuneError | undefined;
  function onError(at: number | number[] | { offset: number }, _code: string, message: string, isWarning?: boolean) {
    if (isWarning) return;
    // What is thrown here comes back as a further error from each collection around it.
    first ??= invalid(text, typeof at === "number" ? at : "offset" in at ? at.offset : at[0], message);
    throw first;
  }
  return Object.assign(composer, { onError } as object);
}

export function parseYaml(source: string): unknown {
  const text = source.replace(/\r\n?/g, "\n");
  if (text.length > YAML_LIMITS.characters) throw tooMany(YAML_LIMITS.characters, "character");
  const composer = new Composer({ merge: true, uniqueKeys: false, logLevel: "error" });
  const [document, another] = stoppingAtFirstError(composer, text).compose(syntaxOf(text), true, text.length);
  const [error] = document.errors;
  if (error) throw invalid(text, error.pos[0], error.message);
  if (another) throw invalid(text, another.range[0], "a second document begins here");
  checkTree(document.contents, text);
  try {
    return document.toJS({ maxAliasCount: -1 });
  } catch (cause) {
    throw new DocTuneError("invalid", `This is not valid YAML. ${messageOf(cause)}.`, { cause });
  }
}
