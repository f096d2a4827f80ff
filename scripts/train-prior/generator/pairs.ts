import { chunk } from "es-toolkit";
import { type Align, aligned, type Block, row, space, stack, text, widthOfText } from "./blocks";
import { FILLERS } from "./catalogue";
import type { Pair, Sheet } from "./sheet";

const WAYS = [
  "inline",
  "inline",
  "beside",
  "beside",
  "flush",
  "spread",
  "across",
  "stacked",
  "run",
  "leaders",
] as const;
export type Way = (typeof WAYS)[number] | "under";

export const drawWay = ({ layout, style }: Sheet): Way =>
  layout.chance(0.02)
    ? "under"
    : layout.pick(style.isOfficial ? (["across", "across", "leaders", "spread"] as const) : WAYS);

export const inline = ({ style }: Sheet, { caption, printed }: Pair): string =>
  caption ? `${caption}${style.colon} ${printed}` : printed;

/** Values with their captions, in one of the ways that documents set them. */
export function pairsBlock(sheet: Sheet, given: Pair[], width: number, way: Way): Block {
  const { layout, style } = sheet;
  // An official form numbers its entries, and explains some.
  const official = ({ caption, printed }: Pair, at: number) => ({
    caption: `${at + 1}${layout.pick(["", "", "a", "."])} ${caption} ${layout.chance(0.4) ? layout.pick(FILLERS.explanations) : ""}`,
    printed,
  });
  const pairs = style.isOfficial ? given.map(official) : given;
  const { font, colon } = style;
  const gap = font.size * layout.between(0.5, 4);
  const small = { ...font, size: font.size * layout.pick([1, 1, 0.8]) };
  const align = layout.pick<Align>(["left", "left", "centre"]);
  const [air, perRow] = [font.size * layout.pick([0, 0, 0.3, 0.8]), layout.whole(2, 6)];
  const captioned = ({ caption }: Pair) => caption && caption + colon;
  const captionWidth = Math.min(width * 0.55, Math.max(0, ...pairs.map((pair) => widthOfText(captioned(pair), font))));
  const cell = (content: string, room: number, side: Align = "left", type = font) =>
    aligned(text(content, type, room + 0.1, side), room, side);
  const each = (draw: (pair: Pair) => Block, between = air) => stack(pairs.map(draw), between);
  const rest = width - captionWidth - gap;

  if (way === "inline") return each((pair) => text(inline(sheet, pair), font, width));
  if (way === "beside" || way === "flush") {
    const side = way === "flush" ? "right" : "left";
    return each((pair) => row([cell(captioned(pair), captionWidth, side), text(pair.printed, font, rest)], gap));
  }
  if (way === "spread" || way === "leaders") {
    const side = way === "spread" && align === "centre" ? "right" : "left";
    const dots = way === "leaders" ? " ....." : "";
    // On curled paper, an amount can come to lie a line below its caption.
    const sag = () => space(sheet.kind.roll && sheet.dice.chance(0.04) ? font.size : 0);
    return each((pair) =>
      row([cell(captioned(pair) + dots, captionWidth + gap, side), stack([sag(), cell(pair.printed, rest, "right")])]),
    );
  }
  if (way === "stacked" || way === "under") {
    const lines = (pair: Pair) => [text(captioned(pair), small, width), text(pair.printed, font, width)];
    return each((pair) => stack(way === "under" ? lines(pair).reverse() : lines(pair)), font.size * 0.7);
  }
  const columns = Math.max(
    1,
    Math.min(perRow, Math.floor(width / (font.size * (way === "run" || style.isOfficial ? 17 : 8.5)))),
  );
  const room = width / columns - font.size;
  const rows = chunk(pairs, columns).map((some) => {
    if (way === "run")
      return row(
        some.map((pair) => text(inline(sheet, pair), font, room)),
        gap,
      );
    const captions = some.map(({ caption }) => cell(caption, room, align, small));
    const values = some.map(({ printed }) =>
      cell(printed, room, style.isOfficial && /^[^a-z]*$/i.test(printed) ? "right" : align),
    );
    return stack([row(captions, font.size), row(values, font.size)], air);
  });
  return stack(rows, way === "run" ? air : font.size * 0.7);
}
