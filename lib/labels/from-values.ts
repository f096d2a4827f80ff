import { formatCount } from "@/lib/format";
import type { Field, Schema, ValueField } from "@/lib/schema/schema";
import { hasOneClass, hasOwnFields } from "@/lib/schema/tasks";
import { isJsonObject, type Json, type JsonObject, type Scalar, toPointer } from "@/lib/values/json";
import { type Entry, type Label, type LabelSection, storableText } from "./label";
import { CLASS_PLACE, childPlace, fieldsOfSection, SECTIONS_PLACE, sectionPlace } from "./places";
import { findNamed, fitValue } from "./typed-values";

type Options = Pick<Entry, "state" | "origin"> & {
  /** More for the entry of the value at a JSON Pointer, such as its source. */
  detailsAt?: (pointer: string) => Partial<Entry> | undefined;
  /** The document's length, to check sections against. */
  pages?: number;
};
type Steps = (string | number)[];

/** Pairing rows for a score takes time with the square of their number. */
const MOST_LIST_ROWS = 20_000;

const UNKNOWN = "is not in the schema";

class LabelBuilder {
  readonly label: Label = {};
  readonly problems = new Set<string>();
  private misfits = 0;

  constructor(
    private readonly schema: Schema,
    private readonly options: Options,
  ) {}

  addDocument(values: JsonObject): void {
    const { task, fields } = this.schema;
    if (hasOwnFields({ task })) {
      this.addFields(fields, values, "", []);
      return;
    }
    const name = hasOneClass({ task }) ? "class" : "sections";
    for (const [key, value] of Object.entries(values)) {
      if (!findNamed([{ name }], key)) this.complain([key], UNKNOWN);
      else if (!hasOneClass({ task })) this.addSections(value);
      else {
        const classId = this.classId(value, [name]);
        if (classId !== undefined) this.add(CLASS_PLACE, [name], { value: classId });
      }
    }
  }

  private addFields(fields: Field[], values: JsonObject | null, parent: string, steps: Steps): void {
    for (const [key, value] of values ? Object.entries(values) : fields.map(({ name }) => [name, null] as const)) {
      const field = findNamed(fields, key);
      if (field) this.addField(field, value, childPlace(parent, field.id), [...steps, field.name]);
      else this.complain([...steps, key], UNKNOWN);
    }
  }

  private addField(field: Field, value: Json, place: string, steps: Steps): void {
    if (field.kind === "group") {
      if (value === null || isJsonObject(value)) this.addFields(field.fields, value, place, steps);
      else this.complain(steps, "should be a group of fields");
    } else if (field.kind !== "list") {
      if (value === null || typeof value !== "object") this.addValue(field, value, place, steps);
      else this.complain(steps, "should be a single value");
    } else if (value === null) {
      this.add(place, steps, { value });
    } else if (Array.isArray(value) && value.length > MOST_LIST_ROWS) {
      this.complain(steps, `has more than ${formatCount(MOST_LIST_ROWS, "row")}`);
    } else if (Array.isArray(value)) {
      const rows = value.map((_, index) => `r${index + 1}`);
      const misfitsBefore = this.misfits;
      this.add(place, steps, { value: null, rows });
      for (const [index, row] of rows.entries()) {
        this.addField(field.item, value[index], childPlace(place, row), [...steps, index]);
      }
      if (this.misfits > misfitsBefore) this.label[place].state = "drafted";
    } else {
      this.complain(steps, "should be a list");
    }
  }

  private addValue(field: ValueField, value: Scalar, place: string, steps: Steps): void {
    const fitted = fitValue(field, value);
    if ("value" in fitted) {
      this.add(place, steps, fitted);
      return;
    }
    this.complain(steps, `is ${JSON.stringify(value)}, which ${fitted.problem}`);
    this.add(place, steps, { value: storableText(String(value)), state: "drafted" });
  }

  private addSections(values: Json): void {
    if (!Array.isArray(values) || !values.every(isJsonObject)) {
      this.complain(["sections"], "should be a list of sections, each with a class and its pages");
      return;
    }
    const sections = values.flatMap((value, index) => this.section(value, ["sections", index]) ?? []);
    if (sections.length < values.length) return;
    const pages = sections.flatMap((section) => section.pages);
    if (new Set(pages).size < pages.length) {
      this.complain(["sections"], "names a page twice");
      return;
    }
    this.add(SECTIONS_PLACE, ["sections"], { value: null, sections });
    for (const [index, section] of sections.entries()) {
      const { fields } = values[index];
      if (!isJsonObject(fields)) continue;
      const steps = ["sections", index, "fields"];
      this.addFields(fieldsOfSection(this.schema, section), fields, sectionPlace(section), steps);
    }
  }

  private section({ class: name = null, pages }: JsonObject, steps: Steps): LabelSection | undefined {
    const last = this.options.pages ?? Number.POSITIVE_INFINITY;
    const isPage = (page: Json): page is number =>
      typeof page === "number" && Number.isInteger(page) && page >= 1 && page <= last;
    if (!Array.isArray(pages) || pages.length === 0 || !pages.every(isPage)) {
      this.complain([...steps, "pages"], "should list pages of this document, counted from 1");
      return undefined;
    }
    const classId = this.classId(name, [...steps, "class"]);
    return classId === undefined ? undefined : { classId, pages };
  }

  private classId(name: Json, steps: Steps): string | null | undefined {
    if (name === null) return null;
    const found = findNamed(this.schema.classes, String(name));
    if (!found) this.complain(steps, `is ${JSON.stringify(name)}, which is not one of the project's classes`);
    return found?.id;
  }

  private add(place: string, steps: Steps, content: Partial<Entry> & Pick<Entry, "value">): void {
    const { state, origin, detailsAt } = this.options;
    this.label[place] = { state, origin, ...detailsAt?.(toPointer(steps)), ...content };
  }

  private complain(steps: Steps, what: string): void {
    if (what !== UNKNOWN) this.misfits++;
    this.problems.add(`“${steps.filter((step) => typeof step === "string").join(".")}” ${what}.`);
  }
}

/**
 * A label from plain JSON in the schema's shape: null is blank, and a field with no key stays unlabelled.
 * Whatever does not fit the schema gets a sentence in `problems` and is not confirmed, nor is the table that holds it.
 */
export function labelFromValues(schema: Schema, values: JsonObject, options: Options) {
  const builder = new LabelBuilder(schema, options);
  builder.addDocument(values);
  return { label: builder.label, problems: [...builder.problems] };
}
