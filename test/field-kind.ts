import { readLabelFile } from "@/lib/exchange/read-label-file";
import { toRows } from "@/lib/exchange/to-rows";
import { writeSheets } from "@/lib/exchange/write-sheet";
import { labelFromValues } from "@/lib/labels/from-values";
import { confirmedValues } from "@/lib/labels/plain-values";
import { targetFile } from "@/lib/pipeline/learned-formats";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { scoreDocument } from "@/lib/scoring/score-document";
import { learn, read, targetOf } from "./typed-pages";

/** One field, named x, on its way through the product. */
export function fieldOfKind(keywords) {
  const schema = fromJsonSchema({ properties: { x: keywords } });
  const [field] = schema.fields;
  async function imported(name, bytes) {
    const { records } = await readLabelFile({ name, bytes, schema, matching: {}, documents: ["a.pdf"] });
    const { label } = labelFromValues(schema, records[0].values, { state: "confirmed", origin: "import" });
    return confirmedValues(schema, label).x;
  }
  /** The examples are pairs of a document's text and its label. The model goes through its file. */
  const learned = (target, examples, text) =>
    read(targetFile.read(targetFile.write(learn(target, examples))), text).value;
  const others = fromJsonSchema({ properties: { item: { type: "string" }, price: { type: "number" } } }).fields;
  const row = { id: "row", name: "row", kind: "group", fields: [...others, field] };
  return {
    schema,
    field,
    fromCsv: (cell) => imported("a.csv", Buffer.from(`file,x\na.pdf,"${cell}"\n`)),
    async throughSheet(format, x) {
      const rows = toRows({ schema, shape: "document", documents: [{ name: "a.pdf", values: { x } }] });
      return imported(`a.${format}`, await writeSheets({ format, sheets: [{ name: "Labels", rows }] }));
    },
    isRight: (label, x) => scoreDocument({ schema, truth: { x: label }, values: { x } }).cells[0].outcome === "right",
    extract: (examples, text) => learned(targetOf("x", field), examples, text),
    extractRows: (examples, text) => learned(targetOf("rows", { kind: "list", item: row }), examples, text),
  };
}
