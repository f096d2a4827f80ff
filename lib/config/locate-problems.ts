import { isMap, isNode, isScalar, parseDocument } from "yaml";
import { DocTuneError, messageOf } from "@/lib/errors";
import { configSchema } from "./config";
import { parseYaml } from "./parse-yaml";

/** What is wrong with a config's text, and the characters where it is. */
export type ConfigProblem = { from: number; to: number; path: string[]; message: string };

/** Asked first, since the library would freeze the page on a text past the limits. */
function excessOf(text: string): string | undefined {
  try {
    parseYaml(text);
  } catch (error) {
    if (error instanceof DocTuneError && error.code === "too-large") return error.message;
  }
}

export function locateProblems(text: string): ConfigProblem[] {
  const excess = excessOf(text);
  if (excess) return [{ from: 0, to: 0, path: [], message: excess }];
  const document = parseDocument(text, { prettyErrors: false, merge: true });
  if (document.errors.length > 0)
    return document.errors.map(({ pos: [from, to], message }) => ({ from, to, path: [], message }));

  /** The key of the setting, or of the nearest one around it that the text has. */
  function rangeOf(path: PropertyKey[]): [number, number] {
    if (path.length === 0) return [0, 0];
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === String(path.at(-1)))?.key
      : document.getIn(path, true);
    return isNode(node) && node.range ? [node.range[0], node.range[1]] : rangeOf(path.slice(0, -1));
  }

  try {
    const issues = configSchema.safeParse(parseYaml(text)).error?.issues ?? [];
    return issues
      .flatMap((issue) =>
        issue.code === "unrecognized_keys"
          ? issue.keys.map((key) => ({ path: [...issue.path, key], message: `There is no setting “${key}” here.` }))
          : [issue],
      )
      .map(({ path, message }) => {
        const [from, to] = rangeOf(path);
        return { from, to, path: path.map(String), message };
      });
  } catch (error) {
    return [{ from: 0, to: 0, path: [], message: messageOf(error) }];
  }
}
