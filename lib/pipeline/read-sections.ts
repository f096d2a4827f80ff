import { mapKeys } from "es-toolkit";
import { classify } from "./classify";
import { extract } from "./extract";
import { type StageResult, totalEffort, withReason } from "./prediction";
import { type SplitRequest, type SplitResult, split } from "./split";

async function readSection(request: SplitRequest, { pages, evidence }: SplitResult["sections"][number]) {
  const { fitted, file, environment } = request;
  const part = { file, pages };
  const classified = await classify({ fitted, part, environment });
  const className = classified.values.class;
  const hasFields = fitted.config.schema.task === "packet";
  const fields = hasFields && className !== null ? await extract({ fitted, part, className, environment }) : undefined;

  const ofClass = classified.details["/class"];
  return {
    ...totalEffort(fields ? [classified, fields] : [classified]),
    values: { class: className, pages, ...(hasFields && { fields: fields?.values ?? {} }) },
    details: {
      "": { ...withReason(evidence, ...(ofClass.reasons ?? [])), confidence: evidence.confidence * ofClass.confidence },
      "/class": ofClass,
      "/pages": evidence,
      ...mapKeys(fields?.details ?? {}, (_, pointer) => `/fields${pointer}`),
    },
  };
}

/** Splits a document, then classifies each section and, in a packet, reads the fields of its class. */
export async function readSections(request: SplitRequest): Promise<Omit<StageResult, "pages">> {
  const cut = await split(request);
  const sections = await Promise.all(cut.sections.map((section) => readSection(request, section)));
  const details = sections.map(({ details }, index) =>
    mapKeys(details, (_, pointer) => `/sections/${index}${pointer}`),
  );
  return {
    ...totalEffort([cut, ...sections]),
    values: { sections: sections.map(({ values }) => values) },
    details: Object.assign({}, ...details),
  };
}
