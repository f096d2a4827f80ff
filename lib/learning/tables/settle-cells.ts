import { sumBy } from "es-toolkit";
import { rank } from "@/lib/learning/ranker/rank";
import { isCurrency } from "@/lib/values/currencies";
import type { Scalar } from "@/lib/values/json";
import type { Answer } from "./answers";
import { cellQuery } from "./cell-features";
import type { RowPlace } from "./cells";
import { choiceQuery } from "./choice-query";
import { type Column, writeCell } from "./columns";
import type { Grid } from "./grid-types";
import { guidedCellQuery } from "./guided-cell-features";
import { noveltyOf } from "./layouts";
import { remaindersOf } from "./nesting";
import { placementOf } from "./placement";
import { type RankedSlot, rankSlots } from "./slots";
import type { TableModel } from "./table-model";

/** `pull` is its chance once the other rows have had their say. */
type Option = Answer & { pull: number };

const SHORTLIST = 8;
/** The cell that a slot holds may be far down the list in a new layout. */
const LONG_LIST = 60;
/** What the chance of a cell that begins a sure slot is multiplied by, less one. */
const SLOT_PULL = 3;
/** How many rows on either side of a row have a say in it. */
const NEIGHBOURS = 6;
/** What a cell's chance is multiplied by when no neighbour has its place, and what is added when all have. */
const PULL = { aloneOnLine: 0.6, aloneOffLine: 0.15, supported: 3 };

function normalized(options: Option[]): Option[] {
  const total = sumBy(options, ({ chance }) => chance);
  for (const option of options) option.pull = option.chance /= total;
  return options;
}

/** Writing a value costs more than ranking it, so a cell's is written once it is on the shortlist. */
function written(grid: Grid, column: Column, option: Option): Option {
  return option.cell && column.kind !== "choice" ? Object.assign(option, writeCell(grid, column, option.cell)) : option;
}

function optionsFor(
  grid: Grid,
  place: RowPlace,
  { columns, guide, settings, learnedFrom }: TableModel,
  at: number,
): Option[] {
  const column = columns[at];
  const { kind, choices = [] } = column;
  const placement = guide && placementOf(grid, guide);
  const query =
    kind === "choice"
      ? choiceQuery(grid, place, choices, placement)
      : placement
        ? guidedCellQuery(placement, place, at, { ...column, kind })
        : cellQuery(grid, place, { ...column, kind });
  const options = rank(column.ranker, query, column.slots ? LONG_LIST : SHORTLIST).map(({ option, chance }) => {
    const cell = query.cells[option];
    const isBlank = option === query.none;
    return {
      value: kind === "choice" ? (choices[option] ?? null) : null,
      doubts: undefined,
      cell,
      isCarried: !cell && !isBlank && kind !== "choice",
      chance: isBlank ? chance * Math.exp(settings.blankBias) : chance,
      pull: 0,
    };
  });
  // Labels may keep the dash that stands for nothing, or a currency that we do not know.
  const isPlausible =
    guide?.columns[at].sense.holds === "currency" ? isCurrency : (text: string) => /[^\s–—-]/.test(text);
  const isKept = ({ value }: Answer) => value === null || isPlausible(String(value));
  return normalized(learnedFrom.labelled > 0 ? options : options.filter((each) => isKept(written(grid, column, each))));
}

/** A blank is learned from the layouts that lack a column, so in a new one its chance goes to the slots that look right. */
function drawnToSlots(options: Option[], slots: RankedSlot[], novelty: number): Option[] {
  const blank = options.find(({ cell, isCarried }) => !cell && !isCarried);
  if (!blank) return options;
  const doubted = blank.chance * novelty;
  for (const { tokens, chance } of slots) {
    const within = options.filter(({ cell }) => cell && tokens.includes(cell.runs[0][0]));
    const total = sumBy(within, (option) => option.chance);
    if (total === 0) continue;
    blank.chance = Math.max(Number.MIN_VALUE, blank.chance - doubted * chance);
    for (const option of within) {
      option.chance *= 1 + (doubted * chance) / total;
      if (option.cell?.runs[0][0] === tokens[0]) option.chance *= 1 + SLOT_PULL * chance;
    }
  }
  return normalized(options)
    .sort((a, b) => b.chance - a.chance)
    .slice(0, SHORTLIST + 1);
}

/** A column keeps its place from row to row, so a cell gains where the rows around it have theirs. */
function alignWithNeighbours({ slack }: Grid, places: RowPlace[], rows: Option[][]): void {
  const slots = rows.map((options, row) =>
    options.flatMap((option) => {
      const run = option.cell?.runs[0];
      return run
        ? {
            option,
            x0: run[0].x0,
            x1: run[run.length - 1].x1,
            side: Math.sign(run[0].phrase.line.index - places[row].line.index),
          }
        : [];
    }),
  );
  for (const [row, own] of slots.entries()) {
    const others = [...slots.slice(Math.max(0, row - NEIGHBOURS), row), ...slots.slice(row + 1, row + 1 + NEIGHBOURS)];
    for (const { option, x0, x1, side } of own) {
      const isSame = (other: (typeof own)[number]) =>
        other.side === side &&
        (Math.abs(other.x0 - x0) < 2 * slack ||
          (option.cell?.span !== undefined && Math.abs(other.x1 - x1) < 2 * slack));
      const support = sumBy(others, (slot) => sumBy(slot.filter(isSame), (other) => other.option.chance));
      const alone = side === 0 ? PULL.aloneOnLine : PULL.aloneOffLine;
      option.pull *= (0.5 + alone * others.length + PULL.supported * support) / (0.5 + others.length);
    }
  }
}

/** Options that read the same add their chances. Best first. */
function byValue(options: Option[], before: Answer | undefined): Option[] {
  const merged = new Map<Scalar, Option>();
  for (const option of options) {
    const own = option.isCarried
      ? { ...option, value: before?.value ?? null, doubts: before?.doubts, cell: before?.cell }
      : option;
    const same = merged.get(own.value);
    merged.set(own.value, same ? { ...same, chance: same.chance + own.chance, pull: same.pull + own.pull } : own);
  }
  return [...merged.values()].sort((a, b) => b.pull - a.pull);
}

const sharesWords = (a: Answer, b: Answer) =>
  !a.isCarried && !b.isCarried && a.cell?.runs[0].some((token) => b.cell?.runs[0].includes(token));

/** One answer a column, the surest first, so that a doubtful column does not take the words of another. Only labels can show that two share them. */
function settleRow(columns: Option[][], mayShare: boolean): Answer[] {
  const chosen: Answer[] = [];
  for (const at of [...columns.keys()].sort((a, b) => columns[b][0].chance - columns[a][0].chance)) {
    const isFree = (answer: Answer) =>
      (mayShare && answer.chance > 0.9) || !chosen.some((other) => sharesWords(answer, other));
    chosen[at] = columns[at].find(isFree) ?? columns[at][0];
  }
  return chosen;
}

/** For each row, the answer of each column. */
export function settleCells(grid: Grid, places: RowPlace[], model: TableModel): Answer[][] {
  const { columns, layouts } = model;
  const lines = places.map(({ line }) => line);
  const novelties = lines.map((line) => (remaindersOf(grid).has(line) ? 0 : noveltyOf(line.heading, layouts)));
  const options = columns.map((column, at) => {
    const slots = column.slots && rankSlots(grid, lines, column.slots);
    const rows = places.map((place, row) => {
      const own = optionsFor(grid, place, model, at);
      const shortlist = slots ? drawnToSlots(own, slots[row], novelties[row]) : own;
      return shortlist.map((option) => written(grid, column, option));
    });
    if (column.kind !== "choice") alignWithNeighbours(grid, places, rows);
    return rows;
  });
  const mayShare = model.learnedFrom.labelled > 0;
  const rows: Answer[][] = [];
  for (const row of places.keys())
    rows.push(
      settleRow(
        options.map((column, at) => byValue(column[row], rows[row - 1]?.[at])),
        mayShare,
      ),
    );
  return rows;
}
