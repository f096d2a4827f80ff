"use client";

import clsx from "clsx";
import { range } from "es-toolkit";
import { Check, Scissors } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { PageImage } from "@/components/viewer/page-image";
import { PAGE_WIDTHS, pagesUrlOf, pageUrl } from "@/components/viewer/page-url";
import { usePageTurns } from "@/components/viewer/use-page-turns";
import { formatCount } from "@/lib/format";
import type { LabelSection } from "@/lib/labels/label";
import { fieldsOfSection, SECTIONS_PLACE, sectionPlace, slotsUnder } from "@/lib/labels/places";
import { edited } from "@/lib/review/edits";
import { sectionsShown, toggleCut, withClass, withSections } from "@/lib/review/section-edits";
import { classChoices } from "./class-picker";
import { FieldFrame } from "./field-frame";
import { FieldList } from "./field-list";
import { Key } from "./key-help";
import { useKeys } from "./keys";
import { useReview } from "./review-state";

const pagesOf = ({ pages }: LabelSection) =>
  pages.length > 1 ? `pages ${pages[0]}–${pages.at(-1)}` : `page ${pages[0]}`;

/** A packet's pages with the cuts between them, and then the fields of each section. */
export function SectionCutter() {
  const { project, schema, review, label, shown, page, setPage, edit, settle, setActive, goTo, owner, readOnly } =
    useReview();
  const turnOf = usePageTurns({ projectId: project.id, documentId: review.id });
  const entry = shown[SECTIONS_PLACE];
  const sections = sectionsShown(shown, review.pages);
  const choices = classChoices(schema);

  function change(changed: LabelSection[]) {
    edit(withSections(schema, label, review.draft, changed));
    goTo(SECTIONS_PLACE);
  }
  const confirm = () =>
    settle(SECTIONS_PLACE, { [SECTIONS_PLACE]: { ...(entry ?? edited(entry, {})), sections, state: "confirmed" } });
  const isCutting = owner === SECTIONS_PLACE;
  useKeys({
    c: () => change(toggleCut(sections, page)),
    arrowright: isCutting && (() => setPage(Math.min(review.pages, page + 1))),
    arrowleft: isCutting && (() => setPage(Math.max(1, page - 1))),
    ...Object.fromEntries(choices.map(({ id, key }) => [key, () => change(withClass(sections, page, id))])),
  });

  return (
    <>
      <FieldFrame place={SECTIONS_PLACE} title="Where does each document begin?">
        <p className="mb-2 text-muted text-xs">
          Click between two pages to cut or join. Or use ← → and C, and a digit for the class.
        </p>
        <p className="mb-3 flex flex-wrap gap-x-3 gap-y-1 text-xs">
          {choices.map(
            ({ id, key, name }) =>
              key && (
                <span key={id}>
                  <Key>{key.toUpperCase()}</Key> {name}
                </span>
              ),
          )}
        </p>
        <ol className="grid grid-cols-[repeat(auto-fill,minmax(7rem,1fr))] gap-y-3">
          {range(1, review.pages + 1).map((number) => {
            const index = sections.findIndex(({ pages }) => pages.includes(number));
            const begins = sections[index]?.pages[0] === number;
            return (
              <li key={number} className="flex">
                <button
                  type="button"
                  tabIndex={-1}
                  aria-label={`Cut before page ${number}`}
                  aria-pressed={begins}
                  disabled={readOnly || (number === 1 && begins)}
                  onClick={() => change(toggleCut(sections, number))}
                  className={clsx(
                    "flex w-6 shrink-0 flex-col items-center gap-1 before:flex-1 before:border-current before:border-l-2 after:flex-1 after:border-current after:border-l-2",
                    begins
                      ? "text-accent"
                      : "text-line-strong before:border-dashed after:border-dashed hover:text-accent",
                    number === 1 && begins && "invisible",
                  )}
                >
                  <Scissors aria-hidden className="size-3.5 rotate-90" />
                </button>
                <div className="flex min-w-0 flex-1 flex-col gap-1">
                  <button
                    type="button"
                    tabIndex={-1}
                    aria-label={`Show page ${number}`}
                    onMouseDown={(event) => event.preventDefault()}
                    onClick={() => setPage(number)}
                    className={clsx(
                      "relative h-28 overflow-hidden rounded-sm border",
                      number === page && "outline-2 outline-accent",
                    )}
                  >
                    <PageImage
                      src={pageUrl(pagesUrlOf(project.id, review.id), number, PAGE_WIDTHS.thumbnail)}
                      alt=""
                      rotation={turnOf(number)}
                      lazy
                    />
                    <span className="absolute right-0 bottom-0 rounded-tl bg-ink px-1 text-surface text-xs">
                      {number}
                    </span>
                  </button>
                  {begins ? (
                    <Select
                      label={`Class of ${pagesOf(sections[index])}`}
                      hideLabel
                      className="*:h-7! *:px-0.5! *:text-xs!"
                      disabled={readOnly}
                      title={choices.find(({ id }) => id === sections[index].classId)?.name}
                      value={sections[index].classId ?? ""}
                      onChange={({ target }) => change(withClass(sections, number, target.value || null))}
                    >
                      {choices.map(({ id, name }) => (
                        <option key={id} value={id ?? ""}>
                          {name}
                        </option>
                      ))}
                    </Select>
                  ) : (
                    <span className="text-center text-muted text-xs leading-7">
                      {index < 0 ? "In no document" : "Continues"}
                    </span>
                  )}
                </div>
              </li>
            );
          })}
        </ol>
        <Button
          size="sm"
          className="mt-3"
          variant={entry?.state === "confirmed" ? "secondary" : "primary"}
          data-place={SECTIONS_PLACE}
          disabled={readOnly}
          onFocus={() => setActive(SECTIONS_PLACE)}
          onClick={confirm}
        >
          <Check aria-hidden /> Confirm {formatCount(sections.length, "document")}
        </Button>
      </FieldFrame>
      {sections.map((section) => {
        const slots = slotsUnder(fieldsOfSection(schema, section), sectionPlace(section));
        const title = `${choices.find(({ id }) => id === section.classId)?.name}, ${pagesOf(section)}`;
        return (
          slots.length > 0 && (
            <section
              key={sectionPlace(section)}
              aria-label={title}
              onFocus={() => section.pages.includes(page) || setPage(section.pages[0])}
            >
              <h2 className="mt-2 border-y bg-canvas px-4 py-1.5 font-semibold text-[13px]">{title}</h2>
              <FieldList slots={slots} />
            </section>
          )
        );
      })}
    </>
  );
}
