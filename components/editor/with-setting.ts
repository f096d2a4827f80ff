import { isAlias, isCollection, parseDocument, visit } from "yaml";
import type { Json } from "@/lib/values/json";

/** The YAML with one setting changed, or without it if `value` is undefined. The rest stays as it was, comments too. */
export function withSetting(text: string, path: string[], value: Json | undefined): string {
  const document = parseDocument(text);
  // A heading on the way may have nothing under it yet, or stand for another that must not change with it.
  for (let length = 1; length < path.length; length++) {
    const heading = path.slice(0, length);
    const node = document.getIn(heading, true);
    if (node === undefined || isCollection(node)) continue;
    const held = isAlias(node) ? node.toJS(document) : null;
    document.setIn(heading, document.createNode(held instanceof Object ? held : {}));
  }
  if (value !== undefined) document.setIn(path, value);
  else if (document.hasIn(path)) document.deleteIn(path);
  visit(document, {
    Collection(_, node) {
      node.flow = node.items.length === 0;
    },
  });
  return document.toString({ lineWidth: 110 });
}
