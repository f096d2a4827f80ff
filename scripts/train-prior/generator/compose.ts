import { chunk, range, remove } from "es-toolkit";
import { type Align, aligned, type Block, row, space, stack, text } from "./blocks";
import { FACTS, FILLERS, isParty, type Mention } from "./catalogue";
import { clutterOf, conditionsOf } from "./clutter";
import { drawWay, inline, pairsBlock } from "./pairs";
import { letterhead, onOneLine, partyBlock, stateAddress, stateName } from "./parties";
import { type Pair, pairOf, type Sheet, state } from "./sheet";
import type { Table } from "./table";
import { taxSummary, totalsOf } from "./totals";

const shown = ({ layout }: Sheet, mentions: Mention[], share = 0.55) =>
  mentions.flatMap(({ fact, isOptional }) => (!isOptional || layout.chance(share) ? fact : []));

/** A range of dates is printed as one value or as two. */
function pairsOf(sheet: Sheet, mentions: Mention[]): (Pair & { id: string })[] {
  const { layout, style } = sheet;
  const filled = shown(sheet, mentions);
  return mentions.flatMap(({ fact }) => {
    if (!filled.includes(fact))
      return layout.chance(0.15) ? { id: "", caption: style.captionOf(fact), printed: "" } : [];
    if (fact.id === "currency" && layout.chance(0.7)) return [];
    if (fact.type !== "range") return { id: fact.id, ...pairOf(sheet, fact) };
    const ends = [FACTS.from, FACTS.to].map((end) => ({ id: end.id, ...pairOf(sheet, end) }));
    const joint = layout.pick([" - ", " - ", "-", ` ${layout.pick(FILLERS.ranges[style.language])} `]);
    const printed = ends.map((end) => end.printed).join(joint);
    return layout.chance(0.3) ? ends : { id: fact.id, caption: style.captionOf(fact), printed };
  });
}

function withClutter(sheet: Sheet, pairs: (Pair & { id: string })[], count: number) {
  const all = [...pairs];
  for (const pair of clutterOf(
    sheet,
    pairs.map(({ caption }) => caption),
    count,
  ))
    all.splice(sheet.layout.whole(0, all.length), 0, { id: "", ...pair });
  return all;
}

/** A paragraph of a kind's `text`, with its choices made and its values stated. */
function paragraphOf(sheet: Sheet, template: string): string {
  let chosen = template;
  // The innermost first, since choices may nest.
  while (/\[[^[\]]*\]/.test(chosen))
    chosen = chosen.replace(/\[([^[\]]*)\]/g, (_, options: string) => sheet.dice.pick(options.split("|")));
  return chosen.replace(/\{(\w+)(?:\.(\w+))?\}/g, (_, id: string, part?: string) => {
    const fact = FACTS[id];
    if (part === "address") return onOneLine(stateAddress(sheet, fact));
    if (part) return state(sheet, `${id}.${part}`, () => sheet.make.of(FACTS[part].type));
    return isParty(fact) ? stateName(sheet, fact) : onOneLine(pairOf(sheet, fact).printed);
  });
}

const fillers = ({ layout, dice, style }: Sheet, sort: "greetings" | "smallPrint", most: number) =>
  layout.shuffle(FILLERS[sort][style.language]).slice(0, layout.whole(0, most)).map(dice.fill);

function titleOf(sheet: Sheet, pairs: (Pair & { id: string })[]): string {
  const { layout, style } = sheet;
  const title = state(sheet, "title", () => ({
    printed: layout.chance(0.6) ? style.title.toUpperCase() : style.title,
  }));
  const [number] = layout.chance(0.25) ? remove(pairs, ({ id }) => id === "number") : [];
  return number ? `${title} ${layout.pick(["", "#", "# ", "No. ", "N° "])}${number.printed}` : title;
}

/** A till roll: everything in one column, much of it centred or without a caption. */
function composeRoll(sheet: Sheet, table: Table, madeUp: Mention[]): Block[] {
  const { kind, layout, style } = sheet;
  const { font, width } = style;
  const align = layout.pick<Align>(["centre", "centre", "centre", "left"]);
  const centred = (content: string) => aligned(text(content, font, width, align), width, align);
  const mark = layout.pick(["", "", "", "-", "=", "*"]);
  const gap = () => (mark ? text(mark.repeat(30), font) : space(font.size * layout.pick([0.1, 0.6, 1.2])));
  const pairs = layout.shuffle(withClutter(sheet, pairsOf(sheet, [...kind.facts, ...madeUp]), layout.whole(0, 3)));
  const title = layout.chance(0.4) ? titleOf(sheet, pairs) : "";
  const moment = layout.chance(0.6) ? remove(pairs, ({ id }) => id === "date" || id === "time") : [];
  const order = layout.pick([1, 1, 1, -1]);
  moment.sort((a, b) => order * a.id.localeCompare(b.id));
  const caption = layout.chance(0.35) && moment.length > 0 ? moment[0].caption : "";
  const joint = layout.pick([" ", " ", " ", ", ", style.language === "en" ? " Fri " : " - "]);
  const together = { id: "", caption, printed: moment.map(({ printed }) => printed).join(joint) };
  const totals = totalsOf(sheet, table);
  const closing = pairsOf(sheet, kind.closing);
  if (moment.length > 0) (layout.chance(0.7) ? pairs : closing).splice(layout.whole(0, 3), 0, together);
  const entries = (some: Pair[]) =>
    layout.chance(0.5)
      ? pairsBlock(sheet, some, width, layout.pick(["inline", "beside", "spread"]))
      : stack(
          chunk(some, 2).map((two) =>
            row(
              two.map((pair, at) =>
                aligned(text(inline(sheet, pair), font, width * 0.7), width * 0.45, at ? "right" : "left"),
              ),
              font.size,
            ),
          ),
        );
  const indent = width * layout.pick([0, 0, 0.3]);
  return [
    centred(layout.chance(0.3) ? fillers(sheet, "greetings", 2).join("\n") : ""),
    aligned(letterhead(sheet, kind.parties[0].fact, width, align).head, width, align),
    centred(fillers(sheet, "greetings", 1).join("\n")),
    gap(),
    centred(title),
    entries(pairs),
    gap(),
    ...table.blocks,
    gap(),
    row([space(0, indent), pairsBlock(sheet, totals, width - indent, "spread")]),
    gap(),
    taxSummary(sheet, width),
    entries(closing),
    text(
      layout
        .shuffle(FILLERS.terminal)
        .slice(0, layout.pick([0, 0, 2, 4]))
        .map(sheet.dice.fill)
        .join("\n"),
      font,
    ),
    gap(),
    centred(
      layout.chance(0.2)
        ? `${layout.pick(FILLERS.greetings[style.language])} ${stateName(sheet, kind.parties[0].fact)}`
        : "",
    ),
    centred(fillers(sheet, "smallPrint", 3).join("\n")),
  ];
}

/** A page: a head, then parties and groups of facts side by side, the text or the table, and a foot. */
function composePage(sheet: Sheet, table: Table, madeUp: Mention[]): Block[] {
  const { kind, layout, style } = sheet;
  const { font, width } = style;
  const gap = () => space(font.size * layout.between(0.8, 3));
  const columns = (draws: ((room: number) => Block)[]) => {
    const room = (width - (draws.length - 1) * 2 * font.size) / draws.length;
    return row(
      draws.map((draw) => aligned(draw(room), room)),
      2 * font.size,
    );
  };
  const isCrowded = layout.chance(0.3);
  const all = withClutter(
    sheet,
    pairsOf(sheet, [...kind.facts, ...madeUp]),
    isCrowded ? layout.whole(5, 16) : layout.whole(0, 2),
  );
  const captions = all.map(({ caption }) => caption).filter(Boolean);
  const pairs = layout.chance(0.4) ? layout.shuffle(all) : all;
  const title = text(
    layout.chance(0.92) ? titleOf(sheet, pairs) : "",
    { ...font, size: font.size * layout.between(1.1, 2.4) },
    width / 2,
  );
  const date = pairs.find(({ id }) => id === "date");
  if (date && layout.chance(0.12)) date.caption = "";
  const totals = totalsOf(sheet, table);
  const isSummedFirst = kind.totals === "account" && layout.chance(0.7);
  if (!isSummedFirst && layout.chance(0.2)) pairs.push(...totals.slice(-1).map((pair) => ({ id: "", ...pair })));
  const way = isCrowded && layout.chance(0.45) ? "across" : drawWay(sheet);
  const group = (some: Pair[]) => (room: number) =>
    pairsBlock(sheet, some, room, layout.chance(0.7) ? way : drawWay(sheet));

  const [issuer, ...others] = shown(sheet, kind.parties, 0.45);
  const headWay = layout.pick(["left", "left", "left", "right", "centre", "over", "headed"] as const);
  // A form, or a page that was printed on headed paper, may not name its issuer at all.
  const hasLetterhead = headWay !== "headed" && layout.chance(0.92);
  const align = headWay === "centre" || (headWay === "right" && layout.chance(0.5)) ? headWay : "left";
  const { head, foot } = hasLetterhead
    ? letterhead(sheet, issuer, headWay === "centre" ? width : width / 2.2, align)
    : { head: space(0), foot: [] };
  const isTitleBeside = ["left", "right"].includes(headWay) && layout.chance(0.7);
  const beside = isTitleBeside && layout.chance(0.6) ? pairs.splice(0, layout.whole(2, 5)) : [];
  const sides = [
    () => head,
    (room: number) => (isTitleBeside ? stack([title, group(beside)(room)], font.size) : space(0)),
  ];
  const top =
    headWay === "centre" ? aligned(head, width, "centre") : columns(headWay === "right" ? sides.reverse() : sides);
  const ownTitle = isTitleBeside ? space(0) : aligned(title, width, layout.pick(["left", "centre"]));

  const parties = [...(headWay === "headed" ? [issuer] : []), ...others].map(
    (party) => (room: number) => partyBlock(sheet, party, room, party === others[0] && kind.parties.length < 4),
  );
  const groups = [...chunk(pairs, layout.whole(3, 7)), ...(isSummedFirst ? [totals] : [])].map(group);
  const parts = layout.chance(0.6) ? [...parties, ...groups] : layout.shuffle([...parties, ...groups]);
  const body: Block[] = [];
  while (parts.length > 0) body.push(columns(parts.splice(0, layout.pick([1, 2, 2, 2, 3]))), gap());
  body.splice(headWay === "over" ? 0 : layout.pick([0, 0, 2]), 0, ...(headWay === "over" ? [] : [ownTitle, gap()]));

  const paragraphs = kind.text.map((template) => paragraphOf(sheet, template));
  const totalsWay = layout.pick([
    "spread",
    "spread",
    "spread",
    "spread",
    "flush",
    "beside",
    "inline",
    "across",
  ] as const);
  const totalsWidth = totalsWay === "across" ? width : width * layout.between(0.35, 0.5);
  const again = [...beside, ...pairs, ...totals.slice(-1)]
    .filter(({ printed }) => printed && layout.chance(0.4))
    .slice(0, 6);
  const names = [issuer, ...others].flatMap(({ id }) =>
    layout.chance(0.4) ? (sheet.stated.get(`${id}.name`)?.printed ?? []) : [],
  );
  const small = { ...font, size: font.size * 0.85 };
  return [
    ...(headWay === "over" ? [ownTitle, gap()] : []),
    top,
    gap(),
    ...body,
    ...paragraphs.flatMap((paragraph) => [text(paragraph, font, width), space(font.size)]),
    ...table.blocks,
    gap(),
    aligned(pairsBlock(sheet, isSummedFirst ? [] : totals, totalsWidth, totalsWay), width, "right"),
    gap(),
    taxSummary(sheet, width / 2),
    group(pairsOf(sheet, kind.closing))(width * 0.6),
    gap(),
    text(fillers(sheet, "smallPrint", 4).join(layout.pick([" ", "\n"])), small, width),
    text(style.language === "en" && layout.chance(0.25) ? conditionsOf(sheet, captions) : "", small, width),
    ...range(layout.whole(1, 4)).map(gap),
    // A payment slip, or the head of a further page, says some things again.
    ...(layout.chance(0.4)
      ? [gap(), columns([group(again), (room) => text(names.join("\n\n"), font, room)]), gap()]
      : []),
    layout.chance(0.5)
      ? text(onOneLine(foot.join("\n"), " - "), small, width, "centre")
      : columns(foot.map((lines) => (room) => text(lines, small, room))),
    aligned(text(layout.chance(0.4) ? FILLERS.page[style.language] : "", small), width, "right"),
  ];
}

/** A document's blocks, from top to bottom. */
export const compose = (sheet: Sheet, table: Table, madeUp: Mention[]): Block[] =>
  (sheet.kind.roll ? composeRoll : composePage)(sheet, table, madeUp);
