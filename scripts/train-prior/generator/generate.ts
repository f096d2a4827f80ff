import type { Page } from "@/lib/documents/page";
import type { Field, Schema } from "@/lib/schema/schema";
import type { Json, JsonObject } from "@/lib/values/json";
import { KINDS, type Kind, type Language, type Mention } from "./catalogue";
import { compose } from "./compose";
import { Dice } from "./dice";
import { drawSchema } from "./draw-schema";
import { madeUpFacts } from "./made-up";
import { print } from "./print";
import type { Sheet } from "./sheet";
import { styleOf } from "./style";
import { tableOf } from "./table";
import { type Value, valueMaker } from "./values";

/** A kind of document, and a schema for it. */
export type Project = { seed: number; kind: Kind; madeUp: Mention[]; schema: Schema };

export type GeneratedDocument = { language: Language; pages: Page[]; values: JsonObject };

const layoutDice = (seed: number, number: number) => new Dice(seed * 2048 + number);

/** Held-out projects are of kinds that no other is, and their layouts come from seeds that no other has. */
export function generateProject(number: number, { heldOut = false } = {}): Project {
  const seed = heldOut ? -1 - number : number;
  const dice = new Dice(seed);
  const kinds = KINDS.filter((kind) => !!kind.heldOut === heldOut);
  const kind = dice.pick(kinds.flatMap((each) => Array<Kind>(each.share ?? 1).fill(each)));
  const madeUp = madeUpFacts(dice, kind.madeUp ? dice.whole(kind.madeUp / 2, kind.madeUp) : dice.whole(0, 3));
  // Descriptions quote captions in the language of the first layout.
  const { language } = styleOf(kind, layoutDice(seed, 0));
  return {
    seed,
    kind,
    madeUp,
    schema: { task: "extraction", fields: drawSchema(kind, madeUp, language, dice), classes: [] },
  };
}

type Stated = (id: string) => Value | undefined;

function labelOf(field: Field, stated: Stated, rows: Stated[]): Json {
  if (field.kind === "list") return rows.map((row) => labelOf(field.item, row, []));
  if (field.kind === "group")
    return Object.fromEntries(field.fields.map((each) => [each.name, labelOf(each, stated, rows)]));
  const { printed = "", meaning } = stated(field.id) ?? {};
  const isMeant = field.kind !== "text" || field.id === "currency" || field.description?.includes("YYYY");
  return (isMeant ? meaning : undefined) ?? (printed.replaceAll("\n", " ") || null);
}

/** A project's document of this number, with its true values. Documents that share a `layout` look alike. */
export function generateDocument(project: Project, number = 0, layoutNumber = number): GeneratedDocument {
  const { seed, kind, madeUp, schema } = project;
  const [layout, dice] = [layoutDice(seed, layoutNumber), new Dice(seed * 2048 + 1024 + number)];
  const style = styleOf(kind, layout);
  style.country.faker.seed(dice.seed());
  const make = valueMaker(style, dice);
  const sheet: Sheet = { kind, style, layout, dice, make, stated: new Map() };
  const table = tableOf(sheet);
  const pages = print(sheet, compose(sheet, table, madeUp));
  // A sign beside the amounts states the currency too.
  if (style.money !== "{}" && kind.totals) sheet.stated.set("currency", make.of("currency"));
  const rows = table.rows.map(
    (cells): Stated =>
      (id) =>
        cells[id],
  );
  const root: Field = { id: "", name: "", kind: "group", fields: schema.fields };
  return { language: style.language, pages, values: labelOf(root, (id) => sheet.stated.get(id), rows) as JsonObject };
}
