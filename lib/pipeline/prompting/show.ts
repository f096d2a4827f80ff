import { uniq } from "es-toolkit";
import type { StageModel } from "@/lib/config/model-settings";
import { boxAround, WHOLE_PAGE } from "@/lib/documents/geometry";
import type { Box } from "@/lib/documents/page";
import type { StageRequest } from "@/lib/pipeline/environment";
import type { Transcript } from "@/lib/pipeline/page-jobs";
import { type Content, type Image, textContent } from "@/lib/providers/model";

/** A document, or a section of one, on its way through a stage that asks a model. */
export type ModelTask<Settings extends StageModel = StageModel> = StageRequest & {
  settings: Settings;
  transcript: Transcript;
};

export async function openModelTask<Settings extends StageModel>(
  { fitted, environment, part }: StageRequest,
  settings: Settings,
): Promise<ModelTask<Settings>> {
  const transcript = await environment.compute.transcribe({ part, read: fitted.config.read, form: settings.text });
  return { fitted, environment, part, settings, transcript };
}

/** What one call is shown of a document. Lines are in order. */
export type View = {
  pages: number[];
  /** Every line of the pages, unless given. */
  lines?: number[];
  /** Lines that help to understand the others, such as a table's heading, and are not themselves to be read. */
  context?: number[];
};

/** Lines or pages, each once. */
export const inOrder = (numbers: number[]): number[] => uniq(numbers).sort((a, b) => a - b);

export const wholeView = ({ pages }: Transcript): View => ({ pages: pages.map(({ number }) => number) });

export function linesIn({ lines }: Transcript, view: View): number[] {
  return view.lines ?? lines.flatMap(({ page }, index) => (view.pages.includes(page) ? index : []));
}

export const viewOfLines = (transcript: Transcript, lines: number[], context?: number[]): View => ({
  pages: [...new Set(lines.map((line) => transcript.lines[line].page))],
  lines,
  context,
});

type Passage = { page: number; lines: number[]; isContext: boolean };

/** The runs of consecutive lines in a view, each on one page. A page without words is an empty passage. */
function passagesOf(transcript: Transcript, view: View): Passage[] {
  const own = new Set(linesIn(transcript, view));
  const passages: Passage[] = [];
  for (const line of inOrder([...own, ...(view.context ?? [])])) {
    const { page } = transcript.lines[line];
    const isContext = !own.has(line);
    const last = passages.at(-1);
    if (last?.page === page && last.isContext === isContext && last.lines.at(-1) === line - 1) last.lines.push(line);
    else passages.push({ page, lines: [line], isContext });
  }
  const wordless = view.pages.filter((page) => !transcript.lines.some((line) => line.page === page));
  return [...passages, ...wordless.map((page) => ({ page, lines: [], isContext: false }))].sort(
    (a, b) => a.page - b.page,
  );
}

const CROP_MARGIN = 0.01;

function bandAround(boxes: Box[]): Box {
  const { y0, y1 } = boxAround(boxes);
  return { x0: 0, y0: Math.max(0, y0 - CROP_MARGIN), x1: 1, y1: Math.min(1, y1 + CROP_MARGIN) };
}

/** The view as text, images or both. Where only some lines of a page are in it, only their strip is drawn. */
export async function show(task: ModelTask, view: View, input = task.settings.input): Promise<Content[]> {
  const { transcript, environment, part, settings } = task;

  const isWhole = ({ lines, isContext }: Passage) => lines.length === 0 || (!view.lines && !isContext);
  const pageOf = (page: number) => transcript.pages.find(({ number }) => number === page);

  async function imageOf(passage: Passage): Promise<Image> {
    const { page, lines } = passage;
    const region = isWhole(passage) ? WHOLE_PAGE : bandAround(lines.map((line) => transcript.lines[line].box));
    const rotate = pageOf(page)?.turn;
    const drawn = await environment.compute.render({ file: part.file, page, dpi: settings.dpi, region, rotate });
    return { type: "image", ...drawn };
  }

  const shown = passagesOf(transcript, view).map(async (passage, index, all): Promise<Content[]> => {
    const { page, lines, isContext } = passage;
    const head = all[index - 1]?.page === page ? "[…]" : `[Page ${page}]`;
    const markdown = isWhole(passage) ? pageOf(page)?.markdown : undefined;
    const body = input === "image" ? [] : markdown ? [markdown] : lines.map((line) => transcript.lines[line].text);
    const image = input === "text" ? [] : [await imageOf(passage)];
    const content = [textContent([head, ...body, ""].join("\n")), ...image];
    return isContext ? [textContent("<context>\n"), ...content, textContent("</context>\n")] : content;
  });
  return [textContent("<document>\n"), ...(await Promise.all(shown)).flat(), textContent("</document>")];
}
